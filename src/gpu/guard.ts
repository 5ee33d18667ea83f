import { describe } from '../batch/support/kinds.js';
import { codedError, typeError } from '../errors/index.js';

/** What a device has said outside any call. */
interface News {
  loss?: GPUDeviceLostInfo;
  /** By class, the first uncaptured error that names one of its passes, with the call that recorded that. */
  readonly uncaptured: Map<string, { caller: string; cause: GPUError }>;
}

/** One for each device, since a device keeps whatever listens to it. */
const news = /* @__PURE__ */ new WeakMap<GPUDevice, News>();

function listenTo(device: GPUDevice): News {
  const heard: News = { uncaptured: new Map() };
  device.lost.then((loss) => Object.assign(heard, { loss }));
  // A fault in recording a pass comes out of the user's `finish`. Each pass is labelled with the call that recorded it.
  device.addEventListener('uncapturederror', (event) => {
    const cause = (event as GPUUncapturedErrorEvent).error;
    const [caller, owner] = /\b(GpuCrowd|GpuBatch)\.\w+/.exec(cause.message) ?? [];
    if (caller && !heard.uncaptured.has(owner)) heard.uncaptured.set(owner, { caller, cause });
  });
  news.set(device, heard);
  return heard;
}

const invalidError = (caller: string, cause: GPUError): Error =>
  codedError(Error, 'invalid-state', caller, `WebGPU validation failed: ${cause.message}`, { cause });

/** Throws unless `value` has a member that only the wanted WebGPU interface has. */
export function checkInterface(
  caller: string,
  name: string,
  value: unknown,
  member: PropertyKey,
  wanted: string,
): void {
  if (typeof value === 'object' && value !== null && member in value) return;
  throw typeError('wrong-type', caller, `${name} is ${describe(value)}, but must be a ${wanted}.`, { argument: name });
}

/** WebGPU reports its faults late, and a lost device ignores calls. This turns both into exceptions. */
export class Guard {
  readonly #device: GPUDevice;
  readonly #owner: string;
  readonly #news: News;
  #failure: Error | undefined;
  /** Resolves when the device has answered for every call so far. */
  #answered: Promise<unknown> | undefined;

  /** `owner` is the name of the class that it serves. */
  constructor(owner: string, device: GPUDevice) {
    checkInterface(owner, 'device', device, 'createComputePipeline', 'GPUDevice');
    this.#device = device;
    this.#owner = owner;
    this.#news = news.get(device) ?? listenTo(device);
  }

  /** Throws what is known to have gone wrong, or else does `work`, and listens for what the device makes of it. */
  run<Result>(caller: string, work: () => Result): Result {
    this.#throwFailure(caller);
    const device = this.#device;
    device.pushErrorScope('out-of-memory');
    device.pushErrorScope('validation');
    try {
      return work();
    } finally {
      const errors = Promise.all([device.popErrorScope(), device.popErrorScope()]);
      // A scope is rejected when the device is gone, which `lost` reports.
      const answer = errors.then(
        ([invalid, full]) => {
          // Whatever uses a buffer that could not be made is invalid too, so memory is the cause.
          if (full) {
            const reason = `the GPU is out of memory: ${full.message}`;
            this.#failure ??= codedError(Error, 'out-of-memory', caller, reason, { cause: full });
          }
          if (invalid) this.#failure ??= invalidError(caller, invalid);
        },
        () => {},
      );
      this.#answered = this.#answered?.then(() => answer) ?? answer;
    }
  }

  /** Waits for the device's answer to every call so far, and for the submitted work, then throws what went wrong. */
  async check(caller: string): Promise<void> {
    await Promise.allSettled([this.#answered, this.#device.queue.onSubmittedWorkDone()]);
    // An uncaptured error is dispatched in a task of its own, which one more question to the device leaves time for.
    this.run(caller, () => {});
    await this.#answered;
    this.#throwFailure(caller);
  }

  #throwFailure(caller: string): void {
    const { loss: info, uncaptured } = this.#news;
    if (info) {
      const why = info.reason === 'destroyed' ? 'it was destroyed' : info.message;
      throw codedError(
        Error,
        'device-lost',
        caller,
        `the GPU device is lost (${why}). Request a new one, and start again.`,
        { cause: info },
      );
    }
    const late = uncaptured.get(this.#owner);
    uncaptured.delete(this.#owner);
    const failure = this.#failure ?? (late && invalidError(late.caller, late.cause));
    this.#failure = undefined;
    if (failure) throw failure;
  }
}
