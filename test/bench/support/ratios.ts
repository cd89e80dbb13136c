// The ways in which a case reports two measurements. It adds its target.
const ms = (value) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

function ratio(show, ours, peer, value, unit) {
  return { ours: show(ours), peer: show(peer), value, unit };
}

export const asTime = (ours, peer) => ratio(ms, ours, peer, ours / peer, "times the time");

export const asSpeed = (ours, peer) => ratio(ms, ours, peer, peer / ours, "times as fast");

/** Reports two rates, from the times that `calls` calls took. */
export function asRate(calls, ours, peer) {
  const perSecond = (elapsed) => `${Math.round((calls * 1000) / elapsed)}/s`;
  return ratio(perSecond, ours, peer, peer / ours, "times as many");
}

/** Reports two heap sizes in MB, with the target that the heap must not grow. */
export function asFlatHeap(late, early) {
  const megabytes = (heap) => `${heap.toFixed(1)} MB`;
  return { ...ratio(megabytes, late, early, late / early, "times as much"), atMost: 1.1 };
}
