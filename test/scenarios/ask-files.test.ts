import { expect, onTestFinished, test } from 'vitest';
import { giveFile } from '../support/attachments.js';
import { calling, conversationIn } from '../support/conversation.js';
import { pdf, png, scan } from '../support/documents.js';
import { startFakeModel } from '../support/fake-model.js';
import { officesForFile } from '../support/offices.js';

const { open } = officesForFile();

const CONTRACT = pdf(['Services agreement', 'Either party may terminate with 45 days of notice.']);
const CONTRACT_QUOTE =
  'From Fernhill contract.pdf, page 2 (quoted and not checked):\n\n> Either party may terminate with 45 days of notice.';

async function withContract() {
  const office = await open({ connected: false, contacts: [] });
  const [contract] = await Promise.all([giveFile(office, 'Fernhill contract.pdf', CONTRACT), office.run()]);
  return { office, contract, ask: conversationIn(office) };
}

async function modelFor(office) {
  const model = await startFakeModel();
  onTestFinished(model.close);
  const { id } = await office.ask('POST /models', { name: 'Model', ...model.setup });
  await office.ask(`PUT /models/${id}/signature`, { retention: 'self_hosted' });
  return model;
}

test('a name that appears only in an image reaches the model masked and fenced, and is cited to the asker', async () => {
  const { office, ask } = await withContract();
  const note = 'Delivery signed by Marguerite Okonkwo\nWrite to m.okonkwo@example.com';
  const picture = await giveFile(office, 'ThaddeusVoss.png', png(await scan(note)));
  await giveFile(office, 'scanned.pdf', pdf([{ picture: await scan('Delivery signed by RADOMIR HALLORAN') }]));
  const model = await modelFor(office);
  model.script(calling('search_files', { words: 'delivery signed' }));
  model.always(({ text }) => `The delivery was signed by ${/signed by (\S+)\s+Write/.exec(text)?.[1]}.`);

  const { text, answer, writer } = await ask('Who signed for the delivery?');
  expect([writer, text.split('\n')[0]]).toEqual(['model', 'The delivery was signed by Marguerite Okonkwo.']);
  expect(answer).toContain(`[ThaddeusVoss.png](passage:${picture.id}/0) (quoted and not checked, read from a picture)`);
  expect(text).toContain('> Delivery signed by RADOMIR HALLORAN');
  expect(model.requests[1].body.messages.at(-1).content).toMatch(
    /<untrusted>\n(A passage:\nDelivery.*){2}<\/untrusted>/s,
  );

  model.script('I do not have that figure.');
  await ask('And what did it weigh?');
  expect(model.requests.at(-1).text).toContain('Your answer then: The delivery was signed by');
  const sent = model.requests.map(({ raw }) => raw).join();
  expect(sent).not.toMatch(/marguerite|okonkwo|radomir|halloran|thaddeus|voss|base64|image_url/i);
});

test("a file's figure reaches the asker only inside its quote, whatever the model writes", async () => {
  const { office, ask } = await withContract();
  const model = await modelFor(office);
  const search = calling('search_files', { words: 'terminate notice period' });

  model.script(search, 'The notice is 45 days.', 'Either party may end it by giving notice.');
  const mended = await ask('How can the agreement be ended?');
  expect(mended.text).toContain(`Either party may end it by giving notice.\n\n${CONTRACT_QUOTE}`);

  model.script(search, 'The notice is 30 days.', 'The notice is 30 days.');
  const { text, writer } = await ask('How can the agreement be ended?');
  expect([writer, text.includes('30 days')]).toEqual(['template', false]);
  expect(text).toContain(CONTRACT_QUOTE);

  model.script(calling('search_files', { words: 'notice of a parking fine' }), 'I do not have that figure.');
  expect((await ask('Were we fined?')).answer).not.toContain('passage:');
  expect(model.requests.at(-1).text).toContain('No file has those words');
});

test("without a model, a question that the facts cannot answer gets the team's passages that have its words", async () => {
  const { office, contract, ask } = await withContract();
  const manager = await office.ask('POST /employees', { slug: 'project-manager' });
  const theirs = { ask: (endpoint, body) => office.ask(endpoint.replace('{employee}', manager.id), body) };
  await giveFile(theirs, 'Fernhill contract notes.csv', 'Terminate,Confidential');
  await giveFile(office, 'memo.csv', 'Receivables,99');

  const question = 'What does the Fernhill contract say about termination?';
  const { text } = await ask(question);
  expect(text).toContain(`I found this in the files.\n\n${CONTRACT_QUOTE}\n\n*`);
  expect((await ask('What are receivables?')).answer).not.toContain('passage:');
  expect((await ask('What does the Oakmere contract say about termination?')).answer).not.toContain('passage:');

  await office.ask(`DELETE /attachments/${contract.id}`);
  expect((await ask(question)).answer).not.toContain('passage:');
});
