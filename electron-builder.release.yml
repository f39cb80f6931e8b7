# Playwright drives Electron through `--inspect`, which a fuse turns off, so the tests cannot use this config.
extends: ./electron-builder.yml
directories:
  output: dist/release
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  grantFileProtocolExtraPrivileges: false
  # The app has no cookies, and encrypting them would make it ask for the keychain.
  enableCookieEncryption: false
  # Flipping a fuse breaks Electron's signature, and on a pull request electron-builder does not sign afterwards.
  resetAdHocDarwinSignature: true
