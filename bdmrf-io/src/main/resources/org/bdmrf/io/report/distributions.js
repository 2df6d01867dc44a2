// The fit check: a small histogram for each variable, worst first.

import { contains, truncate } from "./format.js";
import { addPager } from "./pager.js";

export function drawDistributions(parent, { checks }, { palette }) {
  const container = parent.append("div");
  const grid = container.append("div").attr("class", "multiples");
  const worstFirst = d3.sort(checks, (check) => -check.misfit);
  const pager = addPager(container, {
    noun: "variables",
    pageSize: 30,
    printSize: 30,
    find: (query) => worstFirst.filter((check) => contains(check.name, query)),
    draw(page) {
      grid.text("");
      page.forEach((check) => {
        drawHistogram(grid.append("figure"), check, palette);
        if (check.reliability) drawReliability(grid.append("figure"), check, palette);
      });
    },
  });
  pager.refresh();
}

function drawHistogram(figure, check, palette) {
  const { name, observed, modeled, misfit } = check;
  const [width, height, left, bottom] = [200, 104, 30, 18];
  const x = d3.scaleLinear([0, observed.length], [left + 2, width - 8]);
  const y = d3.scaleLinear([0, d3.max([...observed, ...modeled, 1]) / 1000], [height - bottom, 6]);
  const step = x(1) - x(0);

  figure.append("figcaption").attr("title", name).append("b").text(name);
  figure
    .append("div")
    .attr("class", "hint")
    .text(`misfit ${d3.format(".1%")(misfit)}`);
  const svg = figure
    .append("svg")
    .attr("viewBox", [0, 0, width, height])
    .attr("role", "img")
    .attr("aria-label", `Observed and modeled distribution of ${name}`);
  observed.forEach((thousandths, bin) => {
    svg
      .append("rect")
      .attr("x", x(bin + 0.06))
      .attr("width", 0.88 * step)
      .attr("fill", "#c9cdd2")
      .attr("y", y(thousandths / 1000))
      .attr("height", y(0) - y(thousandths / 1000));
    svg
      .append("circle")
      .attr("cx", x(bin + 0.5))
      .attr("cy", y(modeled[bin] / 1000))
      .attr("r", Math.min(3, 0.3 * step))
      .attr("fill", palette.positive);
  });
  svg.append("g").attr("transform", `translate(${left},0)`).call(d3.axisLeft(y).ticks(3, "%").tickSize(2));
  svg
    .append("g")
    .attr("transform", `translate(0,${y(0)})`)
    .call(createBinAxis(check, x).tickSizeInner(3).tickSizeOuter(0));
}

function drawReliability(figure, { name, reliability: { fractions, predicted, observed } }, palette) {
  const [width, height, left, bottom] = [200, 104, 30, 18];
  const x = d3.scaleLinear([0, 1], [left + 2, width - 14]);
  const y = d3.scaleLinear([0, 1], [height - bottom, 6]);
  figure.append("figcaption").attr("title", name).append("b").text(name);
  figure.append("div").attr("class", "hint").text("frequency against probability");
  const svg = figure
    .append("svg")
    .attr("viewBox", [0, 0, width, height])
    .attr("role", "img")
    .attr("aria-label", `Observed frequency against modeled probability for ${name}`);
  svg.append("line").attr("x1", x(0)).attr("y1", y(0)).attr("x2", x(1)).attr("y2", y(1)).attr("stroke", "#c9cdd2");
  fractions.forEach((thousandths, bin) => {
    if (thousandths === 0) return;
    svg
      .append("circle")
      .attr("cx", x(predicted[bin] / 1000))
      .attr("cy", y(observed[bin] / 1000))
      .attr("r", 1 + 4 * Math.sqrt(thousandths / 1000))
      .attr("fill", palette.positive);
  });
  svg.append("g").attr("transform", `translate(${left},0)`).call(d3.axisLeft(y).ticks(2, "%").tickSize(2));
  svg
    .append("g")
    .attr("transform", `translate(0,${y(0)})`)
    .call(d3.axisBottom(x).ticks(2, "%").tickSize(3));
}

function createBinAxis({ levels, start, width, observed }, x) {
  const values = d3.scaleLinear([start, start + width * observed.length], x.range());
  if (levels.length) {
    const ticks = d3.range(0, levels.length, Math.ceil(levels.length / 8));
    return d3
      .axisBottom(values)
      .tickValues(ticks)
      .tickFormat((level) => truncate(levels[Number(level)], Math.floor(28 / ticks.length)));
  }
  const ticks = values.ticks(4).filter((tick) => width !== 1 || Number.isInteger(tick));
  return d3.axisBottom(values).tickValues(ticks).tickFormat(d3.format("~g"));
}
