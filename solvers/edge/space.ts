export { vertexSpace as edgeSpace } from '../vertex/space.js';
