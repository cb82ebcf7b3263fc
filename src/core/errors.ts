const LONGEST_QUOTE = 60;

/** Bad input or usage. The message is one line that names the cause; the command line exits with status 2. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** A solution failed its check. The command line exits with status 1. */
export class CheckError extends Error {
  override readonly name = 'CheckError';
}

/** Shows a user's value in a message, on one line and cut short. */
export function quote(value: unknown): string {
  if (Array.isArray(value) && value.some((item) => typeof item === 'object' && item !== null)) return 'a nested list';
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return 'an object';
  const text = typeof value === 'string' || Array.isArray(value) ? JSON.stringify(value) : String(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text;
}
