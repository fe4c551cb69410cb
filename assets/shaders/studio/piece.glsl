// The vertex stage of anything that has a surface_colour.

uniform mat4 p3d_ModelMatrix;
uniform mat4 to_clip;
uniform mat4 to_grain;
uniform vec4 print_map;  // scale and offset from the part's x and y

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
#ifdef COLOURED
in vec2 p3d_MultiTexCoord0;
in vec3 tint;
out vec2 in_skin;
out vec3 in_tint;
#endif

out vec3 position;
out vec3 normal;
out vec3 in_grain;
out vec3 in_print;
#if defined(LINEN) || defined(CLEAR)
flat out mat3 turn;
#endif

void main() {
    vec4 world = p3d_ModelMatrix * p3d_Vertex;
    position = world.xyz;
    normal = mat3(p3d_ModelMatrix) * p3d_Normal;
    in_grain = (to_grain * p3d_Vertex).xyz;
    in_print = vec3(p3d_Vertex.xy * print_map.xy + print_map.zw, p3d_Normal.z);
#if defined(LINEN) || defined(CLEAR)
    turn = mat3(p3d_ModelMatrix);
#endif
#ifdef COLOURED
    in_skin = vec2(p3d_MultiTexCoord0.x, 1.0 - p3d_MultiTexCoord0.y);
    in_tint = tint;
#endif
    gl_Position = to_clip * world;
}
