import type { Found } from '../../domain/search/choose.js';
import { codeWords } from '../../domain/search/code-words.js';
import type { Reader } from '../scope.js';

const MOST_WORDS = 48;
const CANDIDATES = 600;
/** Of a word in an import, in the body, in a comment, and in the path or a declared name. */
const WEIGHTS = [0.1, 0.6, 0.9, 1];

/**
 * The chunks that have any of the words. PostgreSQL's rank takes no account of how rare a word is, so each word is
 * ranked by itself and weighed by the share of files that have it. A chunk scores for its own words and for its file's,
 * since a question's words are often spread over one, and for less in a long file, which has more words by chance.
 */
export function rankByWords({ db }: Reader, repositoryIds: string[], text: string): Promise<Found[]> {
  const words = [...new Set(codeWords(text))].slice(0, MOST_WORDS);
  return db.$queryRaw`
    WITH terms AS MATERIALIZED (
      SELECT quote_literal(lexeme)::tsquery AS query, row_number() OVER () AS term
      FROM unnest(to_tsvector('english', ${words.join(' ')}))
    ), hits AS MATERIALIZED (
      SELECT "fileId", "firstLine", term, ts_rank(${WEIGHTS}::real[], search, query) AS rank
      FROM terms JOIN "CodeChunk" ON search @@ query WHERE "repositoryId" = ANY(${repositoryIds}::uuid[])
    ), in_files AS (
      SELECT "fileId", term, max(rank) AS rank FROM hits GROUP BY 1, 2
    ), rarity AS (
      SELECT term, ln(1 + (files - count(*) + 0.5) / (count(*) + 0.5))::float8 AS rarity FROM in_files, (
        SELECT count(*) AS files FROM "CodeFile" WHERE "repositoryId" = ANY(${repositoryIds}::uuid[]) AND "leftOut" IS NULL
      ) total GROUP BY term, files
    ), files AS MATERIALIZED (
      SELECT "fileId", sum(rank * rarity) AS score,
        (SELECT 1 + 0.1 * ln(count(*)::float8) FROM "CodeChunk" own WHERE own."fileId" = in_files."fileId") AS length
      FROM in_files JOIN rarity USING (term) GROUP BY 1
    ), chunks AS (
      SELECT "fileId", "firstLine", sum(rank * rarity) AS score FROM hits JOIN rarity USING (term) GROUP BY 1, 2
    )
    SELECT "fileId", "firstLine", path, "isTest"
    FROM chunks JOIN files USING ("fileId") JOIN "CodeFile" file ON file.id = "fileId"
    ORDER BY (chunks.score + files.score) / length DESC, path, "firstLine" LIMIT ${CANDIDATES}`;
}
