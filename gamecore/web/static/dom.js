// Finding and making elements, with their types.

/** @param {string} id of an element that the page's template always has */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} within */
export const find = (selector, within = document) =>
  /** @type {HTMLElement | null} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} within */
export const findAll = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {EventTarget | null} target @param {string} selector */
export const around = (target, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @param {ParentNode} parent @param {string} className @param {Record<string, string>} more */
export function addDiv(parent, className, more = {}) {
  const div = Object.assign(document.createElement("div"), { className });
  for (const [name, value] of Object.entries(more)) div.setAttribute(name, value);
  return parent.appendChild(div);
}

/** @param {string} id of a `<template>` */
export const copyOf = (id) => /** @type {HTMLTemplateElement} */ (byId(id)).content.cloneNode(true);

export const nextFrame = () => new Promise(requestAnimationFrame);
