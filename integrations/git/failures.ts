import { Fault, type FaultKind } from '../../domain/errors.js';

const FAILURES: [RegExp, FaultKind, string][] = [
  [
    /hook declined|protected branch|remote rejected/i,
    'conflict',
    'The host refused the push. Check whether the branch is protected.',
  ],
  [
    /error: 30\d|redirect/i,
    'conflict',
    'The host answered with a redirect, which is not followed. Check the token, and use the clone address that the host shows.',
  ],
  [
    /Authentication failed|could not read (Username|Password)|error: 40[13]/i,
    'conflict',
    'The host refused access. Check the token, and that it may read and write this repository.',
  ],
  [/not found|error: 404/i, 'conflict', 'The host has no such repository, or hides it from this token.'],
  [
    /not valid: |not appear to be a git|dumb http|protocol error/i,
    'conflict',
    'That address does not answer as a Git repository. Check it, and the token.',
  ],
  [/certificate/i, 'conflict', "The host's certificate is not trusted. GIT_SSL_CAINFO can name its authority's file."],
  [/dubious ownership/i, 'conflict', 'The embedded repository belongs to another user than the one that runs Cadre.'],
  [/error: (429|5\d\d)/, 'unavailable', 'The host is failing, or limits requests. Cadre tries again by itself.'],
  [
    /unable to access|RPC failed|early EOF|hung up/i,
    'unavailable',
    'The host could not be reached. Check the address.',
  ],
];

export function gitFailure(command: string | undefined, complaint: string): Fault {
  const [, kind = 'unavailable', message = `The command git ${command} failed.`] =
    FAILURES.find(([pattern]) => pattern.test(complaint)) ?? [];
  return new Fault(kind, message);
}
