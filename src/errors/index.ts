/** What every error of the library carries, so that a program can word it, or act on it, without reading its message. */
export interface ErrorParts {
  /** The kind of fault, such as `'unknown-name'`. A code keeps its meaning in every later release. */
  readonly code: string;
  /** The function or class that refused, such as `'ModelInstance.pose'`, or `''` where the message names none. */
  readonly caller: string;
  /** The message without its caller. */
  readonly reason: string;
  /** The values that the reason speaks of, by name. Which there are depends on the code. */
  readonly details: Readonly<Record<string, unknown>>;
}

type Details = ErrorParts['details'];

/** An error whose message is `caller: reason`. A `cause` among the details becomes the error's own. */
export function codedError<Kind extends Error>(
  Kind: new (message: string, options?: ErrorOptions) => Kind,
  code: string,
  caller: string,
  reason: string,
  details: Details = {},
): Kind & ErrorParts {
  const error = new Kind(caller ? `${caller}: ${reason}` : reason, details);
  return Object.assign(error, { code, caller, reason, details });
}

export const rangeError = (code: string, caller: string, reason: string, details?: Details): RangeError & ErrorParts =>
  codedError(RangeError, code, caller, reason, details);

export const typeError = (code: string, caller: string, reason: string, details?: Details): TypeError & ErrorParts =>
  codedError(TypeError, code, caller, reason, details);

/** A `RangeError` that says `subject fault`. The subject is `caller: argument`, or an argument alone. */
export function argumentError(
  code: string,
  subject: string,
  fault: string,
  details?: Details,
): RangeError & ErrorParts {
  const [argument, caller = ''] = subject.split(': ').reverse();
  return rangeError(code, caller, `${argument} ${fault}`, { argument, ...details });
}

/** Whether `error` is one of the library's, and so has a `code` and its parts. */
export function isTrihedronError(error: unknown): error is Error & ErrorParts {
  return error instanceof Error && 'code' in error && 'caller' in error && 'reason' in error;
}
