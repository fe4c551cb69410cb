// A surface's own colour: its paint, grain, skin and printing.

uniform sampler2D grain;
uniform sampler2D print;
uniform vec4 ink;   // sRGB colour, and how much grain shows
uniform vec4 coat;  // gloss, and whether the bottom is printed too

in vec3 position;
in vec3 in_grain;
in vec3 in_print;
#ifdef COLOURED
uniform sampler2D skin;
uniform float cutoff;
in vec2 in_skin;
in vec3 in_tint;
#endif

// What surface_colour found on its way.
float figure = 0.0;
vec4 printed = vec4(0.0);

// In sRGB.
vec3 surface_colour() {
    vec3 c = ink.rgb;
#if defined(TABLE)
    float plank = floor(position.y / 170.0 + 0.37);
    float across = position.y + 62.9 - plank * 170.0;
    float along = position.x + plank * 1370.0;
    float depth = 25.0 + 130.0 * abs(fract(along / 5200.0) - 0.5);
    float ring = length(vec2(across - 40.0 - 90.0 * fract(plank * 0.618), depth));
    figure = texture(grain, vec2(along / 1100.0, ring / 120.0)).r - 0.5;
    c *= (0.96 + 0.08 * fract(plank * 0.382)) * (0.72 + 0.28 * min(across, 1.0));
#elif defined(WOOD)
    figure = texture(grain, vec2(in_grain.x / 520.0, length(in_grain.yz) / 64.0)).r - 0.5;
#elif defined(CLOTH)
    figure = texture(grain, (in_grain.xy + 0.4 * in_grain.z) / 190.0).g - 0.5;
#endif
#ifdef COLOURED
    c *= pow(max(in_tint, 0.0), vec3(1.0 / 2.2));
#endif
#ifdef TEXTURED
    vec4 texel = texture(skin, in_skin, -1.0);
    if (texel.a < cutoff) discard;
    c *= texel.rgb;
#endif
    float shows = ink.a;
#ifdef PRINTED
    vec2 uv = clamp(in_print.xy, 0.0, 1.0);
    bool is_bottom = in_print.z < 0.0;
    if (coat.y > 0.5) uv.x = is_bottom ? 1.0 - 0.5 * uv.x : 0.5 * uv.x;
    printed = texture(print, uv, -1.0);  // sharp, since the passes smooth it
    printed *= step(0.95, is_bottom ? -in_print.z * coat.y : in_print.z);
    c = c * (1.0 - printed.a) + printed.rgb;
    shows *= 1.0 - 0.7 * printed.a;
#endif
    return c * (1.0 + shows * figure * vec3(0.8, 1.0, 1.25)) + 0.02 * figure;
}
