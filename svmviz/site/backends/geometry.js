// The operations of svmviz/picture/geometry.py, over the C interface of GEOS (the npm package geos-wasm).
//
// A shape is an address in the memory of GEOS. Each operation takes flat arrays of numbers, and returns one.
// Whatever an operation makes is freed when it ends, even by an error, except the shapes that it hands to Python.

const MULTI_LINE = 5;
const MULTI_POLYGON = 6;
const COLLECTION = 7;
const POLYGON = 3;
const MEND_BY_STRUCTURE = 1;
const BYTES_IN_A_VERTEX = 16;

/** @typedef {Float64Array | number[]} Numbers */

/** The few kinds of call into GEOS that the operations share. It keeps account of who owns each shape. */
class Geos {
  /**
   * The functions of GEOS without their prefix, such as `Area`.
   * @type {Record<string, (...values: number[]) => number>}
   */
  call = {};
  /**
   * The shapes that the running operation has made and still owns.
   * @type {Set<number>}
   */
  made = new Set();
  /**
   * The shapes that it will hand to Python.
   * @type {number[]}
   */
  results = [];
  /** How many shapes Python holds. */
  alive = 0;
  lastError = "";
  #scratch = { address: 0, bytes: 0 };

  /** @param {any} library the loaded geos-wasm */
  constructor(library) {
    this.memory = library.Module;
    const context = this.memory._GEOS_init_r();
    // A handler that throws would leave the C++ stack half unwound. So it only keeps the message.
    const keepMessage = (/** @type {number} */ text) => {
      this.lastError = this.memory.UTF8ToString(text);
    };
    for (const name of Object.keys(library)) {
      const match = /^GEOS(\w+)_r$/.exec(name);
      const exported = `_${name}`;
      if (match) this.call[match[1]] = (...values) => this.memory[exported](context, ...values);
    }
    this.call.Context_setErrorMessageHandler(this.memory.addFunction(keepMessage, "vii"), 0);
  }

  /**
   * Return the address of a block of memory that is good until the next call of this method.
   * @param {number} bytes
   */
  scratch(bytes) {
    if (bytes > this.#scratch.bytes) {
      this.memory._free(this.#scratch.address);
      this.#scratch = { address: this.memory._malloc(2 * bytes), bytes: 2 * bytes };
    }
    return this.#scratch.address;
  }

  /**
   * Return so many doubles from an address. The array points into GEOS's memory, so the next call overwrites it.
   * @param {number} address
   * @param {number} count
   */
  doubles(address, count) {
    return /** @type {Float64Array} */ (this.memory.HEAPF64).subarray(address / 8, address / 8 + count);
  }

  /**
   * Write addresses into memory as a C array, and return its address.
   * @param {Numbers} shapes
   */
  array(shapes) {
    const address = this.scratch(4 * shapes.length + 8);
    this.memory.HEAPU32.set(shapes, address / 4);
    return address;
  }

  /**
   * Take charge of a shape that GEOS has just made. GEOS returns 0 when it fails.
   * @param {number} shape
   */
  track(shape) {
    if (!shape) throw new Error(`GEOS: ${this.lastError}`);
    this.made.add(shape);
    return shape;
  }

  /**
   * Mark a shape that the operation owns as a result for Python.
   * @param {number} shape
   */
  give(shape) {
    this.results.push(shape);
    return shape;
  }

  /** @param {number} shape */
  copy(shape) {
    return this.track(this.call.Geom_clone(shape));
  }

  /**
   * Return a collection that takes over these shapes of the operation's own.
   * @param {number} type
   * @param {number[]} shapes
   */
  collection(type, shapes) {
    for (const shape of shapes) this.made.delete(shape);
    return this.track(this.call.Geom_createCollection(type, this.array(shapes), shapes.length));
  }

  /**
   * Return a collection of copies of Python's shapes.
   * @param {number} type
   * @param {Numbers} shapes
   */
  collectionOfCopies(type, shapes) {
    const copies = Array.from(shapes, (shape) => this.copy(shape));
    return this.collection(type, copies);
  }

  /**
   * Return the parts of a shape, which stay its property.
   * @param {number} shape
   */
  partsOf(shape) {
    return Array.from({ length: this.call.GetNumGeometries(shape) }, (_, n) => this.call.GetGeometryN(shape, n));
  }

  /**
   * Return the outline and the holes of a single polygon, which stay its property.
   * @param {number} polygon
   */
  ringsOf(polygon) {
    if (this.call.GeomTypeId(polygon) !== POLYGON || this.call.isEmpty(polygon)) return [];
    const count = this.call.GetNumInteriorRings(polygon);
    const holes = Array.from({ length: count }, (_, n) => this.call.GetInteriorRingN(polygon, n));
    return [this.call.GetExteriorRing(polygon), ...holes];
  }

  /**
   * Return the lines and rings of any shape.
   * @param {number} shape
   * @returns {number[]}
   */
  pathsOf(shape) {
    const type = this.call.GeomTypeId(shape);
    if (type < POLYGON) return [shape];
    if (type === POLYGON) return this.ringsOf(shape);
    return this.partsOf(shape).flatMap((part) => this.pathsOf(part));
  }

  /**
   * Return x, y, x, y, … of a point, line or ring. The array points into GEOS's memory, so the next call overwrites it.
   * @param {number} path
   */
  verticesOf(path) {
    const count = this.call.GetNumCoordinates(path);
    const address = this.scratch(BYTES_IN_A_VERTEX * count);
    if (count) this.call.CoordSeq_copyToBuffer(this.call.Geom_getCoordSeq(path), address, 0, 0);
    return this.doubles(address, 2 * count);
  }

  /**
   * Return new lines.
   * @param {Float64Array} vertices x, y, x, y, …
   * @param {Numbers} counts the vertices of each line
   */
  lines(vertices, counts) {
    let address = this.scratch(8 * vertices.length);
    this.doubles(address, vertices.length).set(vertices);
    return Array.from(counts, (count) => {
      const sequence = this.call.CoordSeq_copyFromBuffer(address, count, 0, 0);
      address += BYTES_IN_A_VERTEX * count;
      return this.track(this.call.Geom_createLineString(sequence));
    });
  }

  /**
   * Return what a function such as `Area` writes for each shape.
   * @param {string} name
   * @param {Numbers} shapes
   */
  measure(name, shapes) {
    const address = this.scratch(8);
    return Array.from(shapes, (shape) => {
      this.call[name](shape, address);
      return this.doubles(address, 1)[0];
    });
  }

  /**
   * Return a copy of each part for Python, each followed by the owner.
   * @param {number} shape
   * @param {number} owner
   */
  giveParts(shape, owner) {
    return this.partsOf(shape).flatMap((part) => [this.give(this.copy(part)), owner]);
  }

  /**
   * End an operation: free what it made, except the results of one that succeeded.
   * @param {boolean} succeeded
   */
  finish(succeeded) {
    if (succeeded) {
      for (const shape of this.results) this.made.delete(shape);
      this.alive += this.results.length;
    }
    for (const shape of this.made) this.call.Geom_destroy(shape);
    this.made.clear();
    this.results = [];
  }
}

/**
 * Return the operations by name. Each is described with the Python function of the same name.
 * @param {Geos} geos
 * @returns {Record<string, (...arrays: Float64Array[]) => Numbers>}
 */
function operationsOf(geos) {
  const call = geos.call;
  const give = (/** @type {number} */ shape) => geos.give(geos.track(shape));
  const mending = call.MakeValidParams_create();
  call.MakeValidParams_setMethod(mending, MEND_BY_STRUCTURE);
  call.MakeValidParams_setKeepCollapsed(mending, 0);

  return {
    unitSquare: () => [give(call.Geom_createRectangle(0, 0, 1, 1))],
    lines: (vertices, counts) => geos.lines(vertices, counts).map(give),
    collect: (polygons) => [give(geos.collectionOfCopies(MULTI_POLYGON, polygons))],
    parts: (shapes) => [...shapes].flatMap((shape, owner) => geos.giveParts(shape, owner)),
    countParts: (shapes) => shapes.map((shape) => call.GetNumGeometries(shape)),
    countVertices: (shapes) => shapes.map((shape) => call.GetNumCoordinates(shape)),
    countAlive: () => [geos.alive],
    areas: (shapes) => geos.measure("Area", shapes),
    lengths: (shapes) => geos.measure("Length", shapes),
    clip: (shapes) => shapes.map((shape) => give(call.ClipByRect(shape, 0, 0, 1, 1))),
    intersections: (first, second) => first.map((shape, n) => give(call.Intersection(shape, second[n]))),
    simplify: (shapes, [tolerance]) => shapes.map((shape) => give(call.Simplify(shape, tolerance))),

    rings(shapes) {
      return [...shapes].flatMap((shape, owner) => {
        const oriented = geos.copy(shape);
        call.OrientPolygons(oriented, 0);
        const rings = geos.partsOf(oriented).flatMap((polygon) => geos.ringsOf(polygon));
        return rings.flatMap((ring) => [give(call.Geom_clone(ring)), owner]);
      });
    },

    vertices(shapes) {
      const rows = [];
      for (const [owner, shape] of shapes.entries()) {
        for (const path of geos.pathsOf(shape)) {
          const values = geos.verticesOf(path);
          for (let n = 0; n < values.length; n += 2) rows.push(values[n], values[n + 1], owner);
        }
      }
      return rows;
    },

    bounds(shapes) {
      const address = geos.scratch(32);
      return [...shapes].flatMap((shape) => {
        if (call.isEmpty(shape)) return [NaN, NaN, NaN, NaN];
        call.Geom_getExtent(shape, address, address + 8, address + 16, address + 24);
        return [...geos.doubles(address, 4)];
      });
    },

    innerPoints(polygons) {
      return [...polygons].flatMap((polygon) => [...geos.verticesOf(geos.track(call.PointOnSurface(polygon)))]);
    },

    contains(polygons, owners, points) {
      const indexed = polygons.map((polygon) => call.Prepare(polygon));
      const inside = owners.map((owner, n) =>
        call.PreparedContainsXY(indexed[owner], points[2 * n], points[2 * n + 1]),
      );
      for (const index of indexed) call.PreparedGeom_destroy(index);
      return inside;
    },

    node(polygons, vertices, counts) {
      const outlines = Array.from(polygons, (polygon) => geos.track(call.Boundary(polygon)));
      const all = geos.collection(COLLECTION, [...outlines, ...geos.lines(vertices, counts)]);
      return [give(call.UnaryUnion(all))];
    },

    polygonize(edges, [rowLength]) {
      const rows = Array.from({ length: edges.length / rowLength }, (_, row) => {
        const address = geos.array(edges.subarray(row * rowLength, (row + 1) * rowLength));
        return geos.giveParts(geos.track(call.Polygonize(address, rowLength)), row);
      });
      return rows.flat();
    },

    union(polygons, [gridSize]) {
      const all = geos.collectionOfCopies(COLLECTION, polygons);
      return [give(gridSize ? call.UnaryUnionPrec(all, gridSize) : call.UnaryUnion(all))];
    },

    coverageUnion(faces) {
      const shape = call.CoverageUnion(geos.collectionOfCopies(COLLECTION, faces));
      if (!shape) return [];
      return call.isValid(geos.track(shape)) === 1 ? [give(shape)] : [];
    },

    mergeLines(edges, owners) {
      return [...new Set(owners)].flatMap((owner) => {
        const ownEdges = edges.subarray(owners.indexOf(owner), owners.lastIndexOf(owner) + 1);
        const merged = geos.track(call.LineMerge(geos.collectionOfCopies(MULTI_LINE, ownEdges)));
        return geos.giveParts(merged, owner);
      });
    },

    makeValid(polygons) {
      return polygons.map((polygon) => {
        if (call.isValid(polygon) === 1) return give(call.Geom_clone(polygon));
        return give(call.MakeValidWithParams(polygon, mending));
      });
    },
  };
}

/**
 * Split a message from Python into its arrays. It holds doubles: each array's size, and then its values.
 * @param {Uint8Array} message
 */
function arraysIn(message) {
  const numbers = new Float64Array(message.buffer, message.byteOffset, message.length / 8);
  const arrays = [];
  for (let at = 0; at < numbers.length; at += 1 + numbers[at]) {
    arrays.push(numbers.subarray(at + 1, at + 1 + numbers[at]));
  }
  return arrays;
}

/**
 * Load GEOS, and return the module that geometry.py imports as `svmviz_geos`.
 * @param {() => Promise<any>} loadGeos the default export of geos-wasm
 */
export async function geometryOver(loadGeos) {
  const geos = new Geos(await loadGeos());
  const operations = operationsOf(geos);
  return {
    /**
     * @param {string} name
     * @param {Uint8Array} message the shapes that Python has dropped, then the arguments
     */
    run(name, message) {
      const [dropped, ...arrays] = arraysIn(message);
      for (const shape of dropped) geos.call.Geom_destroy(shape);
      geos.alive -= dropped.length;
      let succeeded = false;
      try {
        const result = new Float64Array(operations[name](...arrays));
        succeeded = true;
        return result;
      } finally {
        geos.finish(succeeded);
      }
    },
  };
}
