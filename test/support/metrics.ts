/** Waits for a server to say where its metrics are, and gives the address of that listener. */
export async function monitorOf(server): Promise<string> {
  return (await server.waitFor(/Metrics are at (\S+)\/metrics/))[1];
}

/** `sum` adds the series of one name that have those labels, and is undefined if there is none. */
export async function scrape(monitor: string) {
  const text = await (await fetch(`${monitor}/metrics`)).text();
  const series = [...text.matchAll(/^(\w+)(\{.*\})? (\S+)$/gm)];
  function sum(name: string, labels: Record<string, string> = {}) {
    const wanted = Object.entries(labels).map(([key, value]) => `${key}="${value}"`);
    const found = series.filter(([, own, has = '']) => own === name && wanted.every((label) => has.includes(label)));
    return found.length > 0 ? found.reduce((total, [, , , value]) => total + Number(value), 0) : undefined;
  }
  return { text, sum, families: [...text.matchAll(/^# TYPE (\w+)/gm)].map(([, name]) => name) };
}
