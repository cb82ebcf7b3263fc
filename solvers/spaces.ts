import type { SpaceName } from '../src/core/options.js';
import { edgeSpace } from './elimination/edge/space.js';
import { faceSpace } from './elimination/face/space.js';
import { vertexSpace } from './elimination/vertex/space.js';
import { programSpace } from './program/space.js';
import type { Space } from './space.js';

export const SPACE: Readonly<Record<SpaceName, Space<unknown>>> = {
  vertex: vertexSpace,
  edge: edgeSpace,
  face: faceSpace,
  program: programSpace,
};
