export { bindNumberField, type NumberBinding } from './number-field.js';
export { bindTextField, type Field, type FieldBinding } from './text-field.js';
