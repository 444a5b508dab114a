import { GCProfiler, getHeapStatistics } from 'node:v8';

/** Something to time: each call of `run` does `units` of work. */
export interface Job {
  readonly run: () => void;
  readonly units: number;
}

const ROUNDS = 15;
const SLICE_MS = 40;

/** In milliseconds. The process's own time leaves out the time that a busy machine gives to others. */
export function processTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function time({ run, units }: Job, calls: number, now = processTime): number {
  const start = now();
  for (let i = 0; i < calls; i++) run();
  return ((now() - start) * 1000) / (calls * units);
}

/**
 * Microseconds a unit for each job. After a warm-up they take turns in short slices, so that a busy machine slows
 * them alike, and each is given its lower quartile: noise only ever adds time.
 */
export function race<Name extends string>(jobs: Record<Name, Job>, now = processTime): Record<Name, number> {
  const entries = Object.entries<Job>(jobs).map(([name, job]) => {
    let calls = 0;
    for (let batch = 1, end = now() + 8 * SLICE_MS; now() < end; calls += batch, batch = Math.ceil(calls / 8))
      time(job, batch);
    return { name, job, calls: Math.ceil(calls / 8), times: [] as number[] };
  });
  for (let round = 0; round < ROUNDS; round++)
    for (const { job, calls, times } of entries) times.push(time(job, calls, now));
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
