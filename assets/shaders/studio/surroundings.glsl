// The light that reaches a point: from this pass's two beams, the lamps, and the overview.
// Depths are in mm towards the camera, from its target.

uniform sampler2D surfaces;
uniform vec4 to_depth;
uniform vec4 eye;     // and one over its distance, or 0 without perspective
uniform vec4 corner;  // of this tile in the picture; z is 1 if the backdrop is only there for shadows
uniform vec4 rays;

uniform sampler2D key_map, other_map;
uniform mat4 key_to_map, other_to_map;
uniform vec4 key_way, other_way;      // and the width of a texel in mm
uniform vec4 key_light, other_light;  // and the beam's spread
uniform vec4 key_at;                  // and the square of its distance from the target

uniform vec4 lamp_ways[3];  // and their radii
uniform vec4 lamp_lights[3];
uniform vec4 room;      // and the brightness of open table
uniform vec4 backdrop;  // and the width of the picture in mm

uniform sampler2D overview_light, overview_depths;  // the light has a packed normal for alpha
uniform mat4 to_overview;  // gives a texel's x and y times w, the depth, and w
uniform vec4 overview;     // its last texel, and the width of one in mm

const float COVERED = 8.0;  // the alpha of a piece, as Film expects it
const float TAU = 6.2831853;
const float BRIGHTEST = 5.0;  // beyond which one pass would leave a speck

// Four numbers from 0 to 1 that cover their range evenly over the passes, alike in any tile.
vec4 chances() {
    uvec2 pixel = uvec2(ivec2(gl_FragCoord.xy + corner.xy + 4096.0));
    uint bits = pixel.x * 0x9E3779B1u ^ pixel.y * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    bits ^= bits >> 16;
    return fract(rays + vec4(ivec4(uvec4(bits) >> uvec4(0, 8, 16, 24) & 255u)) / 256.0);
}

vec3 on_sphere(vec2 chance) {
    float up = 2.0 * chance.x - 1.0, turn = TAU * chance.y;
    return vec3(vec2(cos(turn), sin(turn)) * sqrt(max(1.0 - up * up, 0.0)), up);
}

// How far the point lies behind what the map holds, in mm. The surface's plane is followed to the
// middle of the texel, so that even a card's thickness casts a shadow.
float behind(sampler2D map, mat4 to_map, vec4 way, vec3 point, vec3 n) {
    vec3 spot = (to_map * vec4(point, 1.0)).xyz;
    float half_side = 0.5 * float(textureSize(map, 0).x);
    vec2 texel = floor((clamp(spot.xy, -0.9999, 0.9999) + 1.0) * half_side);
    vec3 right = vec3(to_map[0].x, to_map[1].x, to_map[2].x);
    vec3 up = vec3(to_map[0].y, to_map[1].y, to_map[2].y);
    float per_mm = -dot(vec3(to_map[0].z, to_map[1].z, to_map[2].z), way.xyz);
    vec2 slope = vec2(dot(n, right) / dot(right, right), dot(n, up) / dot(up, up));
    float further = dot(slope, (texel + 0.5) / half_side - 1.0 - spot.xy) / max(dot(n, way.xyz), 0.05);
    float held = texelFetch(map, ivec2(texel), 0).r;
    bool is_open = held > 0.99999 || max(abs(spot.x), abs(spot.y)) > 1.0;
    return is_open ? 0.0 : (spot.z - 2.0 * held + 1.0) / per_mm + further;
}

// A beam stands for a patch of a lamp, so its shadow is blurred until it meets the next one's.
// Gives whether it reaches the point, and how soft the shadow is if not.
vec2 reaches(sampler2D map, mat4 to_map, vec4 way, float spread, vec3 point, vec3 n, vec3 stray) {
    point += n * (0.02 + 0.3 * way.w);
    stray -= way.xyz * dot(stray, n) / max(dot(n, way.xyz), 0.25);
    stray -= n * min(dot(stray, n), 0.0);
    float gap = max(behind(map, to_map, way, point + stray * 0.04 * backdrop.w * spread, n), 0.0);
    stray *= 1.0 - 0.6 * corner.z;  // a transparent shadow is not smoothed afterwards
    gap = behind(map, to_map, way, point + stray * gap * spread, n);
    return vec2(step(gap, 0.0), smoothstep(0.2, 0.8, gap * spread / overview.z));
}

float key_fade(vec3 point) {
    vec3 off = key_at.xyz - point;
    return min(key_at.w / dot(off, off), 1.7);
}

// The lamps and the room in a mirror. Roughness spreads each lamp without adding to its light.
vec3 mirrored(vec3 way, float blur, float key_share) {
    vec3 light = room.rgb * (0.8 + 0.4 * way.z);
    for (int n = 0; n < 3; n++) {
        float own = lamp_ways[n].w * lamp_ways[n].w, wide = own + blur * blur;
        float off = 2.0 * (1.0 - dot(way, lamp_ways[n].xyz)) / wide;
        float soft = 0.08 + 0.92 * blur * blur / wide;
        float shape = 1.0 - smoothstep(1.0 - soft * 1.6, 1.0 + soft * 1.6, off);
        light += lamp_lights[n].rgb * shape / wide * (n == 0 ? key_share : 1.0);
    }
    return light;
}

ivec2 overview_texel(vec4 spot) {
    return ivec2(clamp(spot.xy / max(spot.w, 0.01), vec2(0.0), overview.xy));
}

// The light of what a ray meets, with alpha 1, or nothing if it gets away.
vec4 traced(vec3 point, vec3 way, int steps, float reach, float chance) {
    float to_floor = way.z < -1e-3 ? max(point.z, 0.0) / -way.z : 1e6;
    reach = min(reach, to_floor);
    vec4 start = to_overview * vec4(point, 1.0), onward = to_overview * vec4(way, 0.0);
    float met = -1.0, before = 0.0, each = 1.0 / float(max(steps, 1));
    for (int n = 0; n < steps && met < 0.0; n++) {
        float share = (float(n) + chance) * each, far = reach * share * share;
        vec4 spot = start + onward * far;
        float under = texelFetch(overview_depths, overview_texel(spot), 0).r - spot.z;
        // Nothing says how thick a thing is, so one that is far in front is passed behind.
        if (under > 0.0 && under < 1.6 * (far - before) + 3.0 * overview.z + 3.0) met = far;
        before = far;
    }
    bool has_landed = met < 0.0 && to_floor < 1e5;
    if (has_landed) met = min(to_floor, backdrop.w);
    vec4 end = start + onward * met, seen = texelFetch(overview_light, overview_texel(end), 0);
    // If that faces away, the ray met a side that the camera cannot see, and most likely shaded.
    float hidden = 0.15 + 0.6 * max(-dot(way, lamp_ways[0].xyz), 0.0);
    float share = mix(1.0, hidden, smoothstep(-0.1, 0.15, dot(unpack_normal(seen.a), way)));
    // So is table that is hidden behind something.
    float cover = texelFetch(overview_depths, overview_texel(end), 0).r - end.z;
    if (has_landed && met == to_floor && cover > 6.0 + 4.0 * overview.z) share = 0.55;
    // A highlight is not sent every way.
    return met < 0.0 ? vec4(0.0) : vec4(min(seen.rgb, 1.2) * share, 1.0);
}
