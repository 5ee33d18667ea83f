import { describe } from '../batch/support/kinds.js';

/** One for each device, since its `lost` promise keeps whatever waits on it. */
const losses = /* @__PURE__ */ new WeakMap<GPUDevice, { info?: GPUDeviceLostInfo }>();

/** Throws unless `value` has a member that only the wanted WebGPU interface has. */
export function checkInterface(
  caller: string,
  name: string,
  value: unknown,
  member: PropertyKey,
  wanted: string,
): void {
  if (typeof value === 'object' && value !== null && member in value) return;
  throw new TypeError(`${caller}: ${name} is ${describe(value)}, but must be a ${wanted}.`);
}

/** WebGPU reports its faults late, and a lost device ignores calls. This turns both into exceptions. */
export class Guard {
  readonly #device: GPUDevice;
  readonly #loss: { info?: GPUDeviceLostInfo };
  #failure: Error | undefined;
  /** Resolves when the device has answered for every call so far. */
  #answered: Promise<unknown> | undefined;

  constructor(caller: string, device: GPUDevice) {
    checkInterface(caller, 'device', device, 'createComputePipeline', 'GPUDevice');
    this.#device = device;
    const loss = losses.get(device) ?? {};
    if (!losses.has(device)) device.lost.then((info) => Object.assign(loss, { info }));
    losses.set(device, loss);
    this.#loss = loss;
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
          const cause = full ?? invalid;
          const what = full ? 'the GPU is out of memory' : 'WebGPU validation failed';
          if (cause) this.#failure ??= new Error(`${caller}: ${what}: ${cause.message}`, { cause });
        },
        () => {},
      );
      this.#answered = this.#answered?.then(() => answer) ?? answer;
    }
  }

  /** Waits for the device's answer to every call so far, and for the submitted work, then throws what went wrong. */
  async check(caller: string): Promise<void> {
    await Promise.allSettled([this.#answered, this.#device.queue.onSubmittedWorkDone()]);
    this.#throwFailure(caller);
  }

  #throwFailure(caller: string): void {
    const { info } = this.#loss;
    if (info) {
      const why = info.reason === 'destroyed' ? 'it was destroyed' : info.message;
      throw new Error(`${caller}: the GPU device is lost (${why}). Request a new one, and start again.`, {
        cause: info,
      });
    }
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
  }
}
