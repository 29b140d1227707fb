/** A failure that the caller can act on: `code` is for programs, and the message names the cause and the next step. */
export class PonsError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string {
  return error instanceof PonsError ? error.code : "internal_error";
}
