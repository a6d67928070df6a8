import { useSearchParams } from "react-router";

/** A page's settings, kept in its address so that it can be bookmarked. An empty value is left out. */
export function useSettings() {
  const [search, setSearch] = useSearchParams();
  const settings: Partial<Record<string, string>> = Object.fromEntries(search);
  const change = (changes: Record<string, string>, replace = true) =>
    setSearch(
      Object.entries({ ...Object.fromEntries(search), ...changes }).filter(([, value]) => value),
      { replace },
    );
  return [settings, change] as const;
}
