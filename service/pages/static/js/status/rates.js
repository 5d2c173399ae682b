// Turns two readings of /v1/stats, whose counts are cumulative, into what happened between them.

/** @import { Schemas } from "../noguess.js" */

/** @typedef {Schemas["Stats"]} Stats */
/** @typedef {{time: number, [figure: string]: number | null}} Sample */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @param {string} route The pages, the probes and this page's own polling are not the service's work. */
const isWork = (route) => route.startsWith("/v1/") && route !== "/v1/stats";

/**
 * The API's requests so far: how many, how many were errors, and how many fell within each latency bucket.
 * @param {Stats} stats
 */
export function traffic({ routes }) {
  const work = Object.entries(routes).flatMap(([name, route]) => (isWork(name) ? [route] : []));
  const replies = work.flatMap((route) => Object.entries(route.statuses));
  /** @type {(bucket: Schemas["Bucket"], index: number) => Schemas["Bucket"]} */
  const bucketOfAll = ({ le }, index) => ({
    le,
    count: sum(work.map(({ latency }) => latency.buckets[index]?.count ?? 0)),
  });
  return {
    requests: sum(replies.map(([, count]) => count)),
    errors: sum(replies.map(([status, count]) => (Number(status) >= 400 ? count : 0))),
    buckets: work[0]?.latency.buckets.map(bucketOfAll) ?? [],
  };
}

/**
 * Interpolates within a bucket, as Prometheus does. Null if nothing was counted.
 * @param {Schemas["Bucket"][]} buckets
 * @param {number} share
 */
function quantile(buckets, share) {
  const rank = share * (buckets.at(-1)?.count ?? 0);
  if (rank <= 0) return null;
  const index = buckets.findIndex(({ count }) => count >= rank);
  const [low, high] = [buckets[index - 1] ?? { le: 0, count: 0 }, buckets[index]];
  const floor = low.le ?? 0;
  return high.le === null
    ? floor
    : floor + ((high.le - floor) * (rank - low.count)) / (high.count - low.count);
}

/**
 * A point for the charts. A figure is null where there was nothing to measure.
 * @param {Stats | null} earlier
 * @param {Stats} later
 * @returns {Sample}
 */
export function sampleBetween(earlier, later) {
  const { time, store } = later;
  const depths = {
    time,
    jobs: store?.queues.jobs.depth ?? null,
    batches: store?.queues.batches.depth ?? null,
    backlog: store && sum(Object.values(store.queues).map((queue) => queue.pending_seconds)),
  };
  if (!earlier) return depths;
  const [before, after] = [traffic(earlier), traffic(later)];
  const seconds = time - earlier.time;
  // The counts start again when the service does.
  if (after.requests < before.requests || seconds <= 0) return depths;
  const buckets = after.buckets.map(({ le, count }, index) => ({
    le,
    count: count - (before.buckets[index]?.count ?? 0),
  }));
  const answers = sum(Object.values(later.answers)) - sum(Object.values(earlier.answers));
  const items = store && earlier.store ? store.batch_items - earlier.store.batch_items : -1;
  return {
    ...depths,
    items: items >= 0 ? items / seconds : null,
    requests: (after.requests - before.requests) / seconds,
    errors: (after.errors - before.errors) / seconds,
    median: quantile(buckets, 0.5),
    p95: quantile(buckets, 0.95),
    hits: answers > 0 ? (later.answers.cache - earlier.answers.cache) / answers : null,
  };
}
