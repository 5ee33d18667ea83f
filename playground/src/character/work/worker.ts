import { messageOf } from '../../ui/errors.js';
import { type Jobs, jobs, type Reply } from './jobs.js';

const reply = (message: Reply): void => postMessage(message);

addEventListener('message', async ({ data: [name, input] }: MessageEvent<[keyof Jobs, never]>) => {
  try {
    reply({ result: await jobs[name](input, (done) => reply({ done })) });
  } catch (error) {
    reply({ problem: messageOf(error) });
  }
});
