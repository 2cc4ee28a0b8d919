#include "lint/model/versions.h"

namespace lakelint {

Candidates Candidates::nearest_to(Engine engine, Version version, VersionSource source, Span where) {
  const VersionSet not_newer = VersionSet::to(engine, version);
  const int index = not_newer.empty() ? 0 : not_newer.newest();
  return {VersionSet::only(index), source, where, version, releases(engine)[index] != version};
}

Version EngineVersion::exactly() const {
  within(VersionSet::only(index()));
  return releases(engine_)[index()];
}

Versions::Versions() {
  for (const Engine engine : kEngines) candidates(engine).set = VersionSet::all(engine);
}

}  // namespace lakelint
