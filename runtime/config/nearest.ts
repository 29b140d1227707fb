import { distance } from "fastest-levenshtein";

/** The known names most like a mistyped one, best first. Names that share little with it are left out. */
export function nearestNames(typed: string, known: Iterable<string>, count = 3): string[] {
  const wanted = typed.toLowerCase();
  const maxEdits = Math.max(2, Math.floor(wanted.length / 3));
  return [...new Set(known)]
    .map((name) => ({ name, edits: distance(wanted, name.toLowerCase()) }))
    .filter(({ name, edits }) => edits <= maxEdits || (wanted.length > 2 && name.toLowerCase().includes(wanted)))
    .sort((a, b) => a.edits - b.edits)
    .slice(0, count)
    .map(({ name }) => name);
}

/** A sentence to append to an error, or nothing when no known name is close. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  const names = nearestNames(typed, known);
  return names.length > 0 ? ` Did you mean ${names.join(" or ")}?` : "";
}
