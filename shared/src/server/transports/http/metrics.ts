import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { CallReport } from "../../runtime/runtime.ts";

/**
 * The Prometheus metrics. A label never holds a caller's text, so each label has only a few values.
 */
export class Metrics {
  readonly registry: Registry = new Registry();
  readonly #calls = new Counter({
    name: "mcp_calls_total",
    help: "Calls that have ended, by their outcome or error code.",
    labelNames: ["method", "name", "outcome"],
    registers: [this.registry],
  });
  readonly #durations = new Histogram({
    name: "mcp_call_duration_seconds",
    help: "How long calls took.",
    labelNames: ["method", "name"],
    buckets: [0.005, 0.025, 0.1, 0.5, 2, 10, 30],
    registers: [this.registry],
  });
  readonly #responses = new Counter({
    name: "mcp_http_responses_total",
    help: "HTTP responses, by status.",
    labelNames: ["status"],
    registers: [this.registry],
  });

  constructor(running: () => number) {
    collectDefaultMetrics({ register: this.registry });
    new Gauge({
      name: "mcp_requests_in_flight",
      help: "Requests to /mcp that are under way.",
      registers: [this.registry],
      collect(): void {
        this.set(running());
      },
    });
  }

  countCall({ method, name = "", outcome, ms }: CallReport): void {
    this.#calls.inc({ method, name, outcome });
    this.#durations.observe({ method, name }, ms / 1000);
  }

  countResponse(status: number): void {
    this.#responses.inc({ status });
  }
}
