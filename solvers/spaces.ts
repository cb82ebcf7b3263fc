import type { SpaceName } from '../src/core/options.js';
import { edgeSpace } from './edge/space.js';
import { faceSpace } from './face/space.js';
import { programSpace } from './program/space.js';
import type { Space } from './space.js';
import { vertexSpace } from './vertex/space.js';

export const SPACE: Readonly<Record<SpaceName, Space<unknown>>> = {
  vertex: vertexSpace,
  edge: edgeSpace,
  face: faceSpace,
  program: programSpace,
};
