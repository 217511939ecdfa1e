// The loaders' bundles are Robota's plugins. A marketplace lists many plugins, so they read a plugin's own manifest alone.
export { plugins as BUNDLE_FORMAT } from './robota/layout.js';
export { BUNDLE_MANIFEST, type BundleDeclaration } from './robota/manifest.js';
