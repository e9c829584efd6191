/** Fetched rather than linked to, so that a refusal is shown in words and is not saved as the file. */
export async function download(url: string, name: string, body?: object): Promise<void> {
  const post = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(url, post);
  if (!response.ok)
    throw new Error((await response.json().catch(() => ({}))).detail ?? 'Cadre did not answer. Try again.');
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
