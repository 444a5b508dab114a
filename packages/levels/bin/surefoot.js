#!/usr/bin/env node
// Package managers link a bin only if it exists when they install, which is before the build.
import '../dist/cli/main.js';
