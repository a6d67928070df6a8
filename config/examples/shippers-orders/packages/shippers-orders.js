let total = 0, mended = 0, stored = 0, batches = 0;
const refused = [];

function preSource(target) {
  target.line = 0;
  target.shipper = "Orders by shipper";
}

function transform(source, target) {
  total += source.orders;
  target.line = pump.read;
  if (source.phone === null) reject("the shipper has no phone number");
  target.phone = source.phone.replace(/\D/g, "").replace(/^(\d{3})/, "$1-");
}

function transformFailure(source, target, error) {
  log.warn(`${source.shipper}: ${error.message}`);
  mended++;
  target.phone = "unlisted";
  return WRITE;
}

function insertSuccess(row) {
  stored++;
}

function insertFailure(row, error) {
  refused.push(row.shipper);
}

function batchComplete() {
  log.info(`batch ${++batches}: ${pump.written} rows so far`);
}

function postSource(target) {
  target.line = pump.read + 1;
  target.shipper = "Total";
  target.orders = total;
}

function pumpComplete() {
  variables.summary =
    `${pump.read} read, ${mended} mended, ${stored} stored, ${batches} batches; refused: ${refused.join(", ")}`;
}
