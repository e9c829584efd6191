import { escapeMarkdown } from '../report/markdown.js';
import { counted } from '../report/words.js';
import type { Brief } from './brief.js';
import { findReport } from './reported.js';
import type { Work, WorkOf } from './shapes.js';

const BULLET = /^\s*[-*•]\s+/;

const blocks = (...each: string[]): string => each.filter(Boolean).join('\n\n');
const bullets = (items: string[]): string => items.map((item) => `- ${escapeMarkdown(item)}`).join('\n');
/** Markdown would take a last "#" for the heading's closing mark. */
const headingText = (text: string): string => escapeMarkdown(text).replace(/(?<= )#+$/, '\\$&');
/** A paragraph that opens like a story's heading would be read back as one. */
const paragraphText = (text: string): string => escapeMarkdown(text).replace(/^(story \d+):/i, '$1\\:');
const section = (heading: string, body: string): string => body && `## ${headingText(heading)}\n\n${body}`;

/** Paragraphs and bullets are kept. Nothing else in a model's text is markup. */
function paragraphs(text: string): string {
  const lines = text.split('\n').filter((line) => line.trim());
  return lines
    .map((line, index) => {
      if (!BULLET.test(line)) return `\n${paragraphText(line)}`;
      return `${BULLET.test(lines[index - 1] ?? '') ? '' : '\n'}${bullets([line.replace(BULLET, '')])}`;
    })
    .join('\n')
    .trim();
}

export function storyBody({ story, criteria }: WorkOf<'spec'>['stories'][number]): string {
  return blocks(paragraphText(story), '**Acceptance criteria**', bullets(criteria));
}

function renderSpec({ problem, goal, stories, outOfScope, openQuestions }: WorkOf<'spec'>): string {
  const each = stories.map(
    (story, index) => `### Story ${index + 1}: ${headingText(story.title)}\n\n${storyBody(story)}`,
  );
  return blocks(
    section('Problem', paragraphs(problem)),
    section('Goal', paragraphs(goal)),
    section('Out of scope', bullets(outOfScope)),
    section('Open questions', bullets(openQuestions)),
    section('Stories', blocks(...each)),
  );
}

/** Every result is printed here. A model can only point at what a person wrote. */
function renderTestPlan({ scope, cases, risks }: WorkOf<'test_plan'>, { reports }: Brief): string {
  const results = cases.map(({ reported }) => findReport(reported ?? '', reports));
  const each = cases.map(({ title, steps, expected }, index) =>
    blocks(
      `### Case ${index + 1}: ${headingText(title)}`,
      steps.map((step, at) => `${at + 1}. ${escapeMarkdown(step)}`).join('\n'),
      `**Expected:** ${escapeMarkdown(expected)}`,
      `**Result:** ${results[index] ? `Reported by a person: “${escapeMarkdown(results[index])}”` : 'Not run'}`,
    ),
  );
  const reported = results.filter(Boolean).length;
  const tally = `${counted(cases.length, 'case')}: ${reported > 0 ? `${reported} reported on by a person, ` : ''}${cases.length - reported} not run.`;
  // A small model passes over a reported failure, which the plan must not then seem to deny.
  const unmatched =
    reports.length > 0 && reported === 0 ? ' No comment was matched to a case, so read the comments too.' : '';
  return blocks(
    section('Scope', paragraphs(scope)),
    section('Results', `${tally} The author of this plan cannot run software.${unmatched}`),
    section('Cases', blocks(...each)),
    section('Risks', bullets(risks)),
  );
}

export function render(work: Work, brief: Brief): string {
  switch (work.action) {
    case 'spec':
      return renderSpec(work);
    case 'test_plan':
      return renderTestPlan(work, brief);
    case 'write_up':
      return blocks(
        paragraphs(work.summary),
        ...work.sections.map(({ heading, points }) => section(heading, bullets(points))),
      );
    case 'removal': {
      const cards = brief.cards.filter(({ number }) => work.tasks.includes(number));
      const list = bullets(cards.map(({ number, title }) => `#${number} ${title}`));
      return blocks(paragraphs(work.reason), section(`${counted(cards.length, 'task')} to delete`, list));
    }
    case 'question':
    case 'comment':
      return paragraphs(work.text);
  }
}
