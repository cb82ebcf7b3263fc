// The HLL flux for the 2-D shallow water equations across a face normal to x, with upwinding by branches.
const GRAVITY = 9.81;

function side([depth, qx, qy]) {
  const velocity = qx / depth;
  const flux = [qx, qx * velocity + 0.5 * GRAVITY * depth * depth, qy * velocity];
  return { velocity, celerity: Math.sqrt(GRAVITY * depth), flux };
}

export default function hllFlux(left, right) {
  const l = side(left);
  const r = side(right);
  const slow = Math.min(l.velocity - l.celerity, r.velocity - r.celerity);
  const fast = Math.max(l.velocity + l.celerity, r.velocity + r.celerity);
  if (slow >= 0) return l.flux;
  if (fast <= 0) return r.flux;
  return l.flux.map((flux, i) => (fast * flux - slow * r.flux[i] + slow * fast * (right[i] - left[i])) / (fast - slow));
}
