// Talks to the public API. A call is {path, query, body, queues, timeoutMs}: with a body it is a POST, and
// `queues` marks the routes that may answer with a job.

export const ROOT = location.origin + document.body.dataset.root;

// A short first wait, so that slow work soon has a job to show and to cancel.
const FIRST_WAIT_SECONDS = 1;
const POLL_WAIT_SECONDS = 2;

/** An error in the API's own form: `code`, `detail`, and whatever else the problem carries. */
export class Problem extends Error {
  constructor(fields, retryAfter = null) {
    super(fields.detail);
    Object.assign(this, fields, { retryAfter });
  }
}

let apiKey = null;
try {
  apiKey = sessionStorage.getItem("api-key");
} catch {
  // Storage is blocked: ask for the key when it is needed.
}

export const hasApiKey = () => apiKey !== null;

export function setApiKey(key) {
  apiKey = key;
  try {
    sessionStorage.setItem("api-key", key);
  } catch {
    // Storage is blocked: the key lasts as long as the page.
  }
}

export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== null && value !== undefined);
  // These are legal in a query, and far easier to read unescaped.
  return new URLSearchParams(given).toString().replace(/%2C|%2F|%3A|%3F/g, decodeURIComponent);
}

export function urlOf({ path, query = {} }) {
  const search = queryString(query);
  return ROOT + path + (search && `?${search}`);
}

/** The call's result. If it becomes a job, `onJob` hears of it, and aborting `signal` cancels it. */
export async function request(call, signal, onJob) {
  const query = { ...call.query, wait: call.queues ? FIRST_WAIT_SECONDS : null };
  // Not aborted: only the reply tells which job there is to cancel.
  const timeout = call.timeoutMs ? AbortSignal.timeout(call.timeoutMs) : null;
  const { status, reply } = await exchange({ ...call, query }, { signal: timeout });
  return status === 202 ? follow(reply, signal, onJob) : reply;
}

async function follow(job, signal, onJob) {
  const path = `/v1/jobs/${job.id}`;
  try {
    while (job.status === "queued" || job.status === "running") {
      signal.throwIfAborted();
      onJob(job);
      job = (await exchange({ path, query: { wait: POLL_WAIT_SECONDS } }, { signal })).reply;
    }
  } finally {
    // Nobody is waiting any more, so nobody is left to tell if this fails.
    if (signal.aborted) exchange({ path }, { method: "DELETE" }).catch(() => {});
  }
  if (job.status === "succeeded") return job.result;
  throw new Problem(job.error ?? { code: job.status, detail: `The job was ${job.status}.` });
}

async function exchange(call, options = {}) {
  const headers = hasApiKey() ? { Authorization: `Bearer ${apiKey}` } : {};
  const method = call.body === undefined ? "GET" : "POST";
  const response = await fetch(urlOf(call), { method, headers, body: call.body, ...options }).catch(() => {
    throw new Problem({ code: "unreachable", detail: "The service did not answer. Is it still running?" });
  });
  const { ok, status, statusText } = response;
  const reply = await response.json().catch(() => null);
  if (ok && reply) return { status, reply };
  const fields = {
    code: "unexpected_reply",
    detail: `The reply was ${status} ${statusText}.`,
    ...reply,
    status,
  };
  throw new Problem(fields, Number(response.headers.get("Retry-After")) || null);
}
