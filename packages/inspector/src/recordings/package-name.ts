/**
 * The controller, as generated source imports it. The build changes this to the scoped name for the package that is
 * installed alone (bundle.js), so the source runs wherever the inspector that wrote it is installed.
 */
export const CONTROLLER: string = 'surefoot/controller';
