/** How the tap must end: with an exit code, or by a signal. */
export type Ending = number | NodeJS.Signals;

export const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
