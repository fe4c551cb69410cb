// A surface in four floats, each of which holds 24 bits: colour, normal, finish and depth.

const int NOTHING = 0, FLOOR = 1, PLAIN = 2, METALLIC = 3;

vec3 to_linear(vec3 c) { return c * (c * (c * 0.3053 + 0.6822) + 0.0125); }

float pack_colour(vec3 c) {
    return dot(floor(clamp(c, 0.0, 1.0) * 255.0 + 0.5), vec3(65536.0, 256.0, 1.0));
}

vec3 unpack_colour(float bits) { return vec3(ivec3(int(bits)) >> ivec3(16, 8, 0) & 255) / 255.0; }

// Unfolded from an octahedron. Straight up is kept exactly.
float pack_normal(vec3 n) {
    n /= abs(n.x) + abs(n.y) + abs(n.z);
    vec2 spot = n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * (step(0.0, n.xy) * 2.0 - 1.0);
    return dot(floor(spot * 2047.0 + 2047.5), vec2(4096.0, 1.0));
}

vec3 unpack_normal(float bits) {
    vec2 spot = vec2(ivec2(int(bits)) >> ivec2(12, 0) & 4095) / 2047.0 - 1.0;
    float up = 1.0 - abs(spot.x) - abs(spot.y);
    return normalize(vec3(spot + min(up, 0.0) * (step(0.0, spot) * 2.0 - 1.0), up));
}

float pack_finish(int kind, float roughness) { return float(kind) + clamp(roughness, 0.03, 0.99); }
