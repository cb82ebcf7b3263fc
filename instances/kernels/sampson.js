// Sampson's distance of a pair of image points from the epipolar constraint of a relative pose.
const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);
const cross = ([a, b, c], [x, y, z]) => [b * z - c * y, c * x - a * z, a * y - b * x];

function rotate(w, axis, point) {
  const twice = cross(axis, point).map((x) => 2 * x);
  const turned = cross(axis, twice);
  return point.map((x, i) => x + w * twice[i] + turned[i]);
}

export default function sampson([w, x, y, z], [tx, ty, tz], [u1, v1], [u2, v2]) {
  const shift = [tx, ty, tz];
  const first = [u1, v1, 1];
  const second = [u2, v2, 1];
  const line = cross(shift, rotate(w, [x, y, z], first));
  const back = rotate(w, [-x, -y, -z], cross(second, shift));
  return [dot(second, line) / Math.sqrt(line[0] ** 2 + line[1] ** 2 + back[0] ** 2 + back[1] ** 2)];
}
