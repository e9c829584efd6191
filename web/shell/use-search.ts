import { useSearch as useRawSearch } from 'wouter/use-browser-location';

/** The router's own hook decodes the query before it is parsed, which would change a name that holds `%`. */
export function useSearch(): URLSearchParams {
  return new URLSearchParams(useRawSearch());
}
