// A plugin's function can do whatever a procedure can.
SHOW USER DEFINED FUNCTIONS YIELD name
