import type { CallToolResult } from '@modelcontextprotocol/server';
import { Fault } from '../../domain/errors.js';
import { type JsonObject, mapStrings } from '../../domain/models/json.js';
import { cutTo } from '../../domain/storable.js';
import { countAttempt } from '../../store/people/attempts.js';
import type { Exchange, Granted } from '../frame/route.js';
import { routesFor } from './call-route.js';
import { maskingScreen, UNMASKED } from './masking.js';
import type { Tool, ToolContext } from './tool.js';

/** For one token, in a quarter of an hour. */
const MOST_CALLS = 900;
const LONGEST_TEXT = 1000;
const LONGEST_RESULT = 80_000;

function failure(text: string): CallToolResult {
  return { isError: true, content: [{ type: 'text', text }] };
}

/** After masking, since half of a name would not be known for one. */
function cut(text: string, longest: number): string {
  return text.length > longest ? `${cutTo(text, longest)}… (cut; the link has the rest)` : text;
}

function contextOf(request: Exchange & Granted): ToolContext {
  const { services, organization, caller } = request;
  return {
    api: routesFor(request, caller),
    link: (path, query) =>
      new URL(`${services.baseUrl()}${path}?${new URLSearchParams({ organization: organization.slug, ...query })}`),
  };
}

async function attempt(request: Exchange & Granted, tool: Tool, input: JsonObject): Promise<CallToolResult> {
  const { scope, organization, caller } = request;
  const tokenId = caller.token?.id as string;
  const { attempts, secondsLeft } = await countAttempt(scope.db, scope.keyring, `token:${tokenId}`);
  if (attempts > MOST_CALLS) return failure(`This token has made too many calls. Try again in ${secondsLeft} seconds.`);

  const screen = organization.assistants === 'names' ? UNMASKED : await maskingScreen(scope, tokenId);
  let result: object;
  try {
    result = await tool.run(await screen.inward(input), contextOf(request));
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // A refusal may quote a name.
    return failure(((await screen.outward({ error: error.message })) as { error: string }).error);
  }

  const shown = mapStrings(await screen.outward(result), (text) => cut(text, tool.longestText ?? LONGEST_TEXT));
  const text = JSON.stringify(shown);
  if (text.length > LONGEST_RESULT) return failure('The result is too large. Ask again with a lower limit.');
  return { content: [{ type: 'text', text }], structuredContent: shown as JsonObject };
}

/** It never throws, since the library would hand the error's text to the assistant. If masking fails, nothing is given. */
export function runTool(request: Exchange & Granted, tool: Tool, input: JsonObject): Promise<CallToolResult> {
  return attempt(request, tool, input).catch((err: Error) => {
    request.services.log.error({ err, tool: tool.name }, 'A tool call failed');
    const spent = err instanceof Fault && err.kind === 'too_many';
    const why = spent ? err.message : "Something went wrong in Cadre. The server's log says what.";
    return failure(tool.writes ? `${why} The task may exist: look, or repeat the call with the same requestKey.` : why);
  });
}
