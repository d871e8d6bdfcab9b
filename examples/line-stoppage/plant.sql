-- A fictional plant. Its stoppage looks like tool wear, and was a planned calibration.
CREATE TABLE stops (line, day, machine, start, minutes, reason_code);
INSERT INTO stops VALUES
  ('L2', '2026-11-17', 'mill M4', '10:00', 95, 'tooling'),
  ('L2', '2026-11-17', 'washer W1', '14:20', 4, 'jam'),
  ('L1', '2026-11-17', 'lathe T2', '08:15', 12, 'changeover');

CREATE TABLE shifts (line, day, shift, planned_parts, made_parts, availability);
INSERT INTO shifts VALUES
  ('L2', '2026-11-17', 'early', 480, 385, '80%'),
  ('L2', '2026-11-17', 'late', 480, 476, '99%'),
  ('L1', '2026-11-17', 'early', 600, 585, '97%');

CREATE TABLE orders (line, day, order_number, material_in_stock, status);
INSERT INTO orders VALUES
  ('L2', '2026-11-17', 'PO-7731', 'enough for 9 days', 'finished two hours late'),
  ('L1', '2026-11-17', 'PO-7728', 'enough for 4 days', 'finished on time');

CREATE TABLE deliveries (line, day, supplier, material, arrived);
INSERT INTO deliveries VALUES
  ('L2', '2026-11-17', 'Kessmar Castings', 'pump housings', 'on time');

CREATE TABLE tools (line, day, machine, tool, life_used, warning);
INSERT INTO tools VALUES
  ('L2', '2026-11-17', 'mill M4', 'face cutter', '91%', 'tool wear warning at 09:40'),
  ('L2', '2026-11-17', 'mill M4', 'drill', '35%', NULL);

CREATE TABLE work_orders (line, day, machine, start, minutes, work);
INSERT INTO work_orders VALUES
  ('L2', '2026-11-17', 'mill M4', '10:00', 95,
   'stopped for its planned quarterly calibration, booked in September; no tool was changed'),
  ('L1', '2026-11-17', 'lathe T2', '13:00', 10, 'coolant topped up');

CREATE TABLE inspections (line, day, machine, feature, result);
INSERT INTO inspections VALUES
  ('L2', '2026-11-17', 'mill M4', 'surface roughness', 'rising slowly, within tolerance'),
  ('L1', '2026-11-17', 'lathe T2', 'bore diameter', 'stable');

CREATE TABLE scrap (line, day, scrapped_parts, usual_parts, main_defect);
INSERT INTO scrap VALUES
  ('L2', '2026-11-17', 3, 3, 'casting pores'),
  ('L1', '2026-11-17', 5, 4, 'burrs');
