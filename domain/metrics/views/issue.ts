import { daysBetween } from '../../calendar.js';
import { nameKey } from '../../names.js';
import type { Issue } from '../../records.js';
import { sourceOf } from '../dataset.js';
import { Gap, HOW_TO_SUPPLY } from '../gap.js';
import { defineView } from './view.js';

export const issueView = defineView<Issue>()({
  fields: ['person', 'project', 'type', 'status', 'done', 'flagged', 'has_blocker', 'days_overdue', 'age_days'],
  subjects: ['person', 'project'],
  windows: ['none'],
  open(data) {
    const doneStatuses = new Set(data.settings.doneStatuses.map(nameKey));
    const lacks = (field: string, column: string): Gap | undefined =>
      data.coverage.issue?.lacks.includes(field)
        ? new Gap(sourceOf(data, 'issue'), `It has no ${column} column. ${HOW_TO_SUPPLY.issue}`)
        : undefined;

    return {
      includes: () => true,
      fields: {
        person: (issue) => issue.assignee && data.name('person', issue.assignee),
        project: (issue) => issue.project && data.name('project', issue.project),
        type: (issue) => issue.type,
        status: (issue) => issue.status,
        done: (issue) => issue.done ?? doneStatuses.has(nameKey(issue.status)),
        flagged: (issue) => issue.flagged,
        has_blocker(issue) {
          if (issue.hasBlocker !== undefined) return issue.hasBlocker;
          throw new Gap(issue.file, 'It does not say which issues block others. Connect Jira on the Sources page.');
        },
        days_overdue: (issue) => (issue.due ? daysBetween(issue.due, data.date) : null),
        age_days: (issue) => (issue.created ? daysBetween(issue.created, data.date) : null),
      },
      unknown: { days_overdue: lacks('due', 'Due date'), age_days: lacks('created', 'Created') },
    };
  },
});
