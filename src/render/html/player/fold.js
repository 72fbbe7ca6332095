// Where the six faces lie in space, at any stage of folding.
//
// The axes are those of CSS: x points right, y down and z at the viewer.

/**
 * A transform for each face, which moves it from the origin to its place. Face 0 stays where it is.
 * @param {import("./paint.js").Area[]} areas Where the faces lie in the net.
 * @param {number} size The length of a face's side.
 * @param {number} folded From 0 for the flat net to 1 for the cube.
 */
export function placeFaces(areas, size, folded) {
  const side = areas[0].right - areas[0].left;
  const [faces, placed] = [[new DOMMatrix()], new Set([0])];
  // This loop also visits the faces that it adds to the set.
  for (const parent of placed) {
    for (const [child, { left, top }] of areas.entries()) {
      const [right, down] = [(left - areas[parent].left) / side, (top - areas[parent].top) / side];
      if (placed.has(child) || Math.hypot(right, down) !== 1) continue;
      // Go to the middle of the shared edge, bend away from the viewer, and go on to the middle of the child.
      const [x, y] = [(right * size) / 2, (down * size) / 2];
      faces[child] = faces[parent].translate(x, y).rotateAxisAngle(-y, x, 0, 90 * folded).translate(x, y);
      placed.add(child);
    }
  }
  return faces;
}

/**
 * The centre and radius of a sphere that holds all the faces.
 * @param {DOMMatrix[]} faces
 * @param {number} size
 */
export function boundingSphere(faces, size) {
  const corners = faces.flatMap((face) =>
    [[-1, -1], [1, -1], [1, 1], [-1, 1]].map(([x, y]) => face.transformPoint({ x: (x * size) / 2, y: (y * size) / 2 })),
  );
  const mean = (/** @type {"x" | "y" | "z"} */ axis) =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  const [x, y, z] = [mean("x"), mean("y"), mean("z")];
  const radius = Math.max(...corners.map((corner) => Math.hypot(corner.x - x, corner.y - y, corner.z - z)));
  return { x, y, z, radius };
}

/**
 * A rotation about the same axis, through a fraction of the angle.
 * @param {DOMMatrix} rotation
 * @param {number} fraction From 0 to 1.
 */
export function partialRotation(rotation, fraction) {
  if (fraction === 1) return rotation;
  const { m11, m12, m13, m21, m22, m23, m31, m32, m33 } = rotation;
  const [x, y, z] = [m23 - m32, m31 - m13, m12 - m21];
  const radians = Math.atan2(Math.hypot(x, y, z), m11 + m22 + m33 - 1);
  return new DOMMatrix().rotateAxisAngle(x, y, z, (fraction * radians * 180) / Math.PI);
}

/**
 * The rotation that turns a face to the viewer, the same way up as it is in the net.
 * @param {DOMMatrix} face
 */
export function facingViewer(face) {
  const rotation = face.inverse();
  rotation.m41 = rotation.m42 = rotation.m43 = 0;
  return rotation;
}
