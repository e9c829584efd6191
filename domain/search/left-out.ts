/** Why a file of a repository is not indexed, as a person is told. */
export const LEFT_OUT = {
  ignored: 'Ignored',
  secret: 'May hold a secret',
  binary: 'Not UTF-8 text',
  generated: 'Generated or vendored',
  oversized: 'Over 500 kB',
  link: 'A link or a submodule',
} as const;
export type LeftOut = keyof typeof LEFT_OUT;
