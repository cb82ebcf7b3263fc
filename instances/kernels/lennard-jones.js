// The Lennard-Jones force between two atoms, and the energy of the pair.
export default function lennardJones([x1, y1, z1], [x2, y2, z2], depth, size) {
  const offset = [x1 - x2, y1 - y2, z1 - z2];
  const distance = Math.sqrt(offset[0] ** 2 + offset[1] ** 2 + offset[2] ** 2);
  const repulsion = (size / distance) ** 12;
  const attraction = (size / distance) ** 6;
  const strength = (24 * depth * (2 * repulsion - attraction)) / distance ** 2;
  return [...offset.map((d) => strength * d), 4 * depth * (repulsion - attraction)];
}
