/* A zone from above, on a canvas: X runs to the right and Z down. */

import { element } from "./dom.js";
import { clamp } from "./ground.js";
import { markerOf } from "./map_legend.js";
import { paintRelief } from "./map_relief.js";
import { footprint, ownerName } from "./structures.js";

/** @typedef {{x: number, z: number}} Spot In metres. */

const NARROWEST_VIEW_M = 5;
const PICK_REACH_PX = 12;
const NAMES_FROM_PX_PER_M = 5;
const OWNERS_FROM_PX = 12; // of a structure's longer side
const GRID_LEAST_PX = 60;
const MARGIN_PX = 14;
const INK = "#0b0f0d";

export class MapView {
  /** @param {Api.Terrain} terrain */
  constructor(terrain) {
    this.terrain = terrain;
    this.relief = paintRelief(terrain);
    this.canvas = element("canvas", { tabIndex: 0, role: "application", ariaLabel: "Map" });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.centre = { x: 0, z: 0 };
    this.spanM = terrain.size_m; // of the canvas's shorter side
    /** @type {Api.EntitySummary[]} */
    this.entities = [];
    /** @type {Api.StructureSummary[]} */
    this.structures = [];
    /** @type {Spot | null} */
    this.ringed = null;
    this.frame = 0;
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
  }

  get pixelsPerMetre() {
    return Math.min(this.canvas.clientWidth, this.canvas.clientHeight) / this.spanM;
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  spotAt(left, top) {
    return {
      x: this.centre.x + (left - this.canvas.clientWidth / 2) / this.pixelsPerMetre,
      z: this.centre.z + (top - this.canvas.clientHeight / 2) / this.pixelsPerMetre,
    };
  }

  /** @param {Spot} spot */
  entityNear({ x, z }) {
    let reach = PICK_REACH_PX / this.pixelsPerMetre;
    let nearest;
    for (const entity of this.entities) {
      const distance = Math.hypot(entity.position[0] - x, entity.position[2] - z);
      if (distance <= reach) [nearest, reach] = [entity, distance];
    }
    return nearest;
  }

  /** @param {Spot} centre */
  look({ x, z }, spanM = this.spanM) {
    const edge = this.terrain.size_m / 2;
    this.centre = { x: clamp(x, -edge, edge), z: clamp(z, -edge, edge) };
    this.spanM = spanM;
    this.redraw();
  }

  /** @param {number} factor Above 1 is closer. `fixed` stays where it is on the screen. */
  zoom(factor, fixed = this.centre) {
    const spanM = clamp(this.spanM / factor, NARROWEST_VIEW_M, 2 * this.terrain.size_m);
    const share = spanM / this.spanM;
    const { x, z } = this.centre;
    this.look({ x: fixed.x + (x - fixed.x) * share, z: fixed.z + (z - fixed.z) * share }, spanM);
  }

  redraw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const { canvas, pen, pixelsPerMetre: scale } = this;
    if (!scale) return;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.fillStyle = INK;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "11px system-ui, sans-serif";
    pen.save();
    pen.translate(canvas.clientWidth / 2 - this.centre.x * scale,
      canvas.clientHeight / 2 - this.centre.z * scale);
    this.drawGround(scale);
    this.drawStructures(scale);
    this.drawEntities(scale);
    pen.restore();
    this.drawGrid(scale);
  }

  /** @param {number} scale */
  drawGround(scale) {
    const { pen, terrain } = this;
    const side = terrain.size_m * scale;
    pen.drawImage(this.relief, -side / 2, -side / 2, side, side);
    pen.fillStyle = "#a9b2adb0";
    for (const { position, size, yaw } of terrain.obstacles) {
      const [width, depth] = [Math.max(size[0] * scale, 1), Math.max(size[2] * scale, 1)];
      pen.save();
      pen.translate(position[0] * scale, position[2] * scale);
      pen.rotate(-yaw);
      pen.fillRect(-width / 2, -depth / 2, width, depth);
      pen.restore();
    }
  }

  /** @param {number} scale */
  drawStructures(scale) {
    const { pen } = this;
    const { colour } = markerOf("structure");
    pen.strokeStyle = colour;
    for (const structure of this.structures) {
      const { left, top, width, depth } = footprint(structure);
      pen.save();
      pen.translate(structure.position[0] * scale, structure.position[2] * scale);
      pen.rotate(-structure.yaw);
      pen.fillStyle = `${colour}70`;
      pen.fillRect(left * scale, top * scale, width * scale, depth * scale);
      pen.strokeRect(left * scale, top * scale, width * scale, depth * scale);
      pen.translate((left + width / 2) * scale, (top + depth / 2) * scale);
      pen.rotate(structure.yaw);
      pen.fillStyle = "white";
      pen.textAlign = "center";
      if (Math.max(width, depth) * scale >= OWNERS_FROM_PX)
        pen.fillText(ownerName(structure), 0, 4);
      pen.restore();
    }
  }

  /** @param {number} scale */
  drawEntities(scale) {
    const { pen, ringed } = this;
    pen.strokeStyle = INK;
    for (const { kind, name, position } of this.entities) {
      const { colour, radius, square } = markerOf(kind);
      const [x, y] = [position[0] * scale, position[2] * scale];
      pen.beginPath();
      if (square) pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
      else pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.fillStyle = colour;
      pen.stroke();
      pen.fill();
      if (name && scale >= NAMES_FROM_PX_PER_M) pen.fillText(name, x + 2 * radius, y + 4);
    }
    if (!ringed) return;
    pen.beginPath();
    pen.arc(ringed.x * scale, ringed.z * scale, PICK_REACH_PX, 0, 2 * Math.PI);
    pen.strokeStyle = "white";
    pen.lineWidth = 2;
    pen.stroke();
  }

  /** @param {number} scale */
  drawGrid(scale) {
    const { pen, canvas: { clientWidth: width, clientHeight: height } } = this;
    const unit = 10 ** Math.floor(Math.log10(GRID_LEAST_PX / scale));
    const stepM = unit * ([2, 5].find((step) => step * unit * scale >= GRID_LEAST_PX) ?? 10);
    const corner = this.spotAt(0, 0);
    /** @type {(from: number, pixels: number) => number[]} */
    const lines = (from, pixels) => Array.from({ length: Math.ceil(pixels / scale / stepM) },
      (_, index) => (Math.ceil(from / stepM) + index) * stepM);
    pen.strokeStyle = "#ffffff12";
    pen.fillStyle = "#ffffffa0";
    pen.beginPath();
    for (const x of lines(corner.x, width)) {
      const left = (x - corner.x) * scale;
      pen.moveTo(left, 0);
      pen.lineTo(left, height);
      if (left < width - GRID_LEAST_PX) pen.fillText(`x ${x}`, left + 4, height - MARGIN_PX / 2);
    }
    for (const z of lines(corner.z, height)) {
      const top = (z - corner.z) * scale;
      pen.moveTo(0, top);
      pen.lineTo(width, top);
      if (top < height - 2 * MARGIN_PX) pen.fillText(`z ${z}`, MARGIN_PX / 2, top - 4);
    }
    pen.stroke();
  }
}
