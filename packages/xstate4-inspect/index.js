export { createDevTools, createWindowReceiver, inspect } from '@xstate/inspect';
