/** Loads a page afresh, which drops all that was fetched. It never settles, so its button stays busy until then. */
export function leave(path: string): Promise<never> {
  location.assign(path);
  return new Promise(() => {});
}
