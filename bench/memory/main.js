import { printTable } from '../harness.js';
import { habits, serve } from './serve.js';

const rows = habits.map((habit) => {
  const { rounds, peaks } = serve(habit, 1500);
  const [first, second, last] = peaks.map((megabytes) => `${megabytes} MB`);
  return { Makes: habit[0], Then: habit[1], Rounds: rounds, 'First third': first, Second: second, Last: last };
});
printTable('The peak resident memory of a server that makes 1.5 GB of things', rows);
