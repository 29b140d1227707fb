const BUCKETS = 1024;
const FIRST_EDGE_MS = 0.001;
/** Each bucket is 1.5% wider than the last, which spans a microsecond to four seconds. */
const LOG_GROWTH = Math.log(1.015);

export interface Timings {
  count: number;
  p50_ms: number;
  p99_ms: number;
  max_ms: number;
}

/** Durations, recorded by one thread without allocating and read by any. */
export class Histogram {
  readonly #counts: Uint32Array;

  constructor(readonly buffer = new SharedArrayBuffer(4 * BUCKETS)) {
    this.#counts = new Uint32Array(buffer);
  }

  record(durationMs: number): void {
    const bucket = Math.ceil(Math.log(Math.max(durationMs, FIRST_EDGE_MS) / FIRST_EDGE_MS) / LOG_GROWTH);
    this.#counts[Math.min(bucket, BUCKETS - 1)]!++;
  }

  /** Each figure is the upper edge of its bucket. */
  summarize(): Timings {
    const counts = this.#counts.slice();
    const count = counts.reduce((sum, bucketCount) => sum + bucketCount, 0);
    const quantileMs = (share: number): number => {
      let seen = 0;
      const bucket = counts.findIndex((bucketCount) => {
        seen += bucketCount;
        return seen >= share * count;
      });
      return count === 0 ? 0 : Number((FIRST_EDGE_MS * Math.exp(bucket * LOG_GROWTH)).toPrecision(3));
    };
    return { count, p50_ms: quantileMs(0.5), p99_ms: quantileMs(0.99), max_ms: quantileMs(1) };
  }
}
