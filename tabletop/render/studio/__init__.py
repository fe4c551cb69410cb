"""Pictures that pass for photographs: soft lamps, a backdrop, a lens, and light that bounces."""
