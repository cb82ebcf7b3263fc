export { vertexSpace as faceSpace } from '../vertex/space.js';
