import { Marked } from 'marked';
import { z } from 'zod';
import { isMarked } from '../../../domain/repositories/marks.js';
import type { Forge, Issues, Made } from './forge.js';
import { number, type Rest, text, wellBefore } from './rest.js';

const BATCH = 200;
const COMMENTS = { 'api-version': '7.1-preview.4' };

export const valuesOf = <T>(item: z.ZodType<T>): z.ZodType<T[]> =>
  z.object({ value: z.array(item) }).transform(({ value }) => value);

const item = z.object({
  id: number,
  fields: z.object({ 'System.Description': text, 'System.State': text, 'System.WorkItemType': text }),
});

/** Work items hold HTML. Any that was written in the text stays text. */
const marked = new Marked({ tokenizer: { html: () => undefined, tag: () => undefined } });
const htmlOf = (markdown: string): string => marked.parse(markdown, { async: false });

type Boards = Issues & Required<Pick<Forge, 'tiedPulls'>> & Pick<Forge, 'comment' | 'findComment'>;

/** `rest` and `project` are the API and the address of the project that the repository is in. */
export function openBoards(rest: Rest, project: string): Boards {
  const at = (id: number): Made => ({ id: `${id}`, url: `${project}/_workitems/edit/${id}` });

  /** A story is a User Story, a Product Backlog Item or an Issue, as the project's process has it. */
  async function storyType(): Promise<string> {
    const category = z.object({ defaultWorkItemType: z.object({ name: z.string() }) });
    return (await rest.get('/wit/workitemtypecategories/Microsoft.RequirementCategory', category)).defaultWorkItemType
      .name;
  }

  async function read(ids: (string | number)[], fields: string): Promise<z.infer<typeof item>[]> {
    const items: (z.infer<typeof item> | null)[] = [];
    for (let from = 0; from < ids.length; from += BATCH) {
      const query = { ids: ids.slice(from, from + BATCH).join(), fields, errorPolicy: 'omit' };
      items.push(...(await rest.get('/wit/workitems', valuesOf(item.nullable()), query)));
    }
    return items.filter((each) => each !== null);
  }

  return {
    async check() {
      await storyType();
    },
    async createIssue({ title, body }) {
      const fields = Object.entries({ 'System.Title': title, 'System.Description': htmlOf(body) });
      const patch = fields.map(([field, value]) => ({ op: 'add', path: `/fields/${field}`, value }));
      const path = `/wit/workitems/$${encodeURIComponent(await storyType())}`;
      return at((await rest.post(path, z.object({ id: number }), patch, 'application/json-patch+json')).id);
    },
    async findIssue(key, since) {
      // By its description the search would lag, as that is indexed later.
      const query = `SELECT [System.Id] FROM WorkItems WHERE [System.TeamProject] = @project AND [System.CreatedBy] = @Me AND [System.CreatedDate] >= '${wellBefore(since)}'`;
      const listed = z.object({ workItems: z.array(z.object({ id: number })) });
      const ids = (await rest.post('/wit/wiql?timePrecision=true', listed, { query })).workItems.map(({ id }) => id);
      const found = (await read(ids, 'System.Description')).find(({ fields }) =>
        isMarked(fields['System.Description'], key),
      );
      return found ? at(found.id) : null;
    },
    async closedAmong(ids) {
      const items = await read(ids, 'System.State,System.WorkItemType');
      const categories = new Map<string, string>();
      for (const type of new Set(items.map(({ fields }) => `${fields['System.WorkItemType']}`))) {
        const state = z.object({ name: z.string(), category: z.string() });
        for (const { name, category } of await rest.get(
          `/wit/workitemtypes/${encodeURIComponent(type)}/states`,
          valuesOf(state),
        ))
          categories.set(`${type}/${name}`, category);
      }
      return items.flatMap(({ id, fields }) => {
        const category = categories.get(`${fields['System.WorkItemType']}/${fields['System.State']}`);
        return category === 'Completed' || category === 'Removed'
          ? { id: `${id}`, dropped: category === 'Removed' }
          : [];
      });
    },
    async tiedPulls(id) {
      const tied = z.object({ relations: z.array(z.object({ url: z.string() })).default([]) });
      const { relations } = await rest.get(`/wit/workitems/${id}`, tied, { $expand: 'relations' });
      return relations.flatMap(({ url }) => /^vstfs:\/\/\/Git\/PullRequestId\/.*%2F(\d+)$/i.exec(url)?.[1] ?? []);
    },
    async comment({ number: id }, body) {
      await rest.post(`/wit/workItems/${id}/comments?${new URLSearchParams(COMMENTS)}`, z.object({}), {
        text: htmlOf(body),
      });
      return at(id);
    },
    async findComment({ number: id }, key) {
      const page = z.object({ comments: z.array(z.object({ text })), continuationToken: text });
      for (let from = {}; ; ) {
        const { comments, continuationToken } = await rest.get(`/wit/workItems/${id}/comments`, page, {
          ...COMMENTS,
          ...from,
        });
        if (comments.some((each) => isMarked(each.text, key))) return at(id);
        if (!continuationToken) return null;
        from = { continuationToken };
      }
    },
  };
}
