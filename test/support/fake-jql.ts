import type { JiraIssue } from './fake-jira.js';

type Test = (issue: JiraIssue) => boolean;

/** The part of JQL that the fake knows. It throws on anything else, for which Jira answers 400. */
export function parseJql(jql: string): Test {
  const tokens = jql.match(/"(?:\\.|[^"\\])*"|!=|>=|\w+|\S/g) ?? [];
  const take = (word: string) => tokens[0]?.toLowerCase() === word && tokens.shift() !== undefined;
  function need(word: string) {
    if (!take(word)) throw new Error(`Expecting '${word}' but got '${tokens[0]}'.`);
  }
  function value() {
    const token = tokens.shift() ?? '';
    if (!/^(".*"|\w+)$/.test(token)) throw new Error(`Expecting a value but got '${token}'.`);
    return token.startsWith('"') ? token.slice(1, -1).replace(/\\(.)/g, '$1') : token;
  }
  function list() {
    need('in');
    need('(');
    const values = [value()];
    while (take(',')) values.push(value());
    need(')');
    return values;
  }
  function clause(): Test {
    if (take('(')) {
      const inner = either();
      need(')');
      return inner;
    }
    if (take('project'))
      return (
        (keys) => (issue) =>
          keys.includes(issue.key.split('-')[0])
      )(list());
    if (take('labels'))
      return (
        (labels) => (issue) =>
          issue.labels.some((each) => labels.includes(each))
      )(list());
    if (take('statuscategory')) {
      need('!=');
      need('done');
      return (issue) => issue.category !== 'done';
    }
    need('updated');
    need('>=');
    const since = value();
    // A written time would be read in the account's zone, which the caller cannot rely on.
    const instant = /^\d+$/.test(since) ? Number(since) : Date.parse(`${since} -0800`);
    return (issue) => issue.updated >= instant;
  }
  function joined(word: string, part: () => Test, method: 'some' | 'every'): Test {
    const parts = [part()];
    while (take(word)) parts.push(part());
    return (issue) => parts[method]((test) => test(issue));
  }
  const either = () => joined('or', () => joined('and', clause, 'every'), 'some');

  const test = either();
  if (tokens.length > 0 && tokens.join(' ').toLowerCase() !== 'order by created asc , key asc')
    throw new Error(`Expecting the end of the query but got '${tokens[0]}'.`);
  return test;
}
