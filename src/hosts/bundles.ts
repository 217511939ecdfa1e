// The loaders' bundles are Robota's plugins. A marketplace lists many plugins, so they read a plugin's own manifest alone.
export { pluginManifest as BUNDLE_MANIFEST } from './claude/manifests.js';
export { plugins as BUNDLE_FORMAT } from './robota/index.js';
