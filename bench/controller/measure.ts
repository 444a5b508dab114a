import { GCProfiler, getHeapStatistics } from 'node:v8';

/** Something to time: each call of `run` does `units` of work. */
export interface Job {
  readonly run: () => void;
  readonly units: number;
}

const ROUNDS = 15;
const SLICE_MS = 40;

function time({ run, units }: Job, calls: number): number {
  const start = performance.now();
  for (let i = 0; i < calls; i++) run();
  return ((performance.now() - start) * 1000) / (calls * units);
}

/**
 * Microseconds a unit for each job. After a warm-up they take turns in short slices, so that a busy machine slows
 * them alike, and each is given its lower quartile: noise only ever adds time.
 */
export function race<Name extends string>(jobs: Record<Name, Job>): Record<Name, number> {
  const entries = Object.entries<Job>(jobs).map(([name, job]) => {
    let calls = 0;
    for (const end = performance.now() + 8 * SLICE_MS; performance.now() < end; calls += 8) time(job, 8);
    return { name, job, calls: Math.ceil(calls / 8), times: [] as number[] };
  });
  for (let round = 0; round < ROUNDS; round++)
    for (const { job, calls, times } of entries) times.push(time(job, calls));
  const results = entries.map(({ name, times }) => [name, times.sort((a, b) => a - b)[ROUNDS >> 2]]);
  return Object.fromEntries(results) as Record<Name, number>;
}

/** Bytes allocated a unit: the heap's growth, plus all that was collected meanwhile. */
export function allocation(job: Job, calls: number): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = getHeapStatistics().used_heap_size;
  time(job, calls);
  const grown = getHeapStatistics().used_heap_size - before;
  const collected = profiler
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) => sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      0,
    );
  return (grown + collected) / (calls * job.units);
}
