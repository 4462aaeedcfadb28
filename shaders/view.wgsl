// What every shader knows of the view. Each other file is compiled after this one.

struct View {
    // From a point relative to the eye, which keeps precision far from the origin.
    to_clip: mat4x4f,
    eye: vec3f,
    // Units that a pixel covers: one unit away, or anywhere in an orthographic view.
    pixel: f32,
    forward: vec3f,
    orthographic: f32,
    // Points beyond this plane, relative to the eye, are cut away.
    section: vec4f,
    size: vec2f,
    pixels_per_point: f32,
    exposure: f32,
    grid_centre: vec3f,
    grid_reach: f32,
    grid_step: f32,
    grid_axis: u32,
    wall_grid_step: f32,
    least_light: f32,
    toward_sun: vec3f,
    sun_colour: vec3f,
}

@group(0) @binding(0) var<uniform> view: View;

const PI = 3.14159265;

fn to_eye(relative: vec3f) -> vec3f {
    return select(-normalize(relative), -view.forward, view.orthographic > 0.5);
}

// The same place on screen, a few pixels' worth nearer, so that what lies on a wall is drawn over it.
fn lifted(relative: vec3f, pixels: f32) -> vec3f {
    let lift = pixels * view.pixel;
    return select(relative * (1.0 - lift), relative - view.forward * (lift + 0.1), view.orthographic > 0.5);
}

fn encode_srgb(linear: vec3f) -> vec3f {
    let light = saturate(linear);
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, 12.92 * light, light < vec3f(0.0031308));
}

// Leaves the lower half of the range alone, so that a texture keeps its colours. Above that the brightest channel
// bends towards one, and the colour pales as film does.
fn tone_map(radiance: vec3f) -> vec3f {
    let light = max(radiance * view.exposure, vec3f(0.0));
    let peak = max(max(light.r, light.g), max(light.b, 1e-6));
    let over = max(peak - 0.5, 0.0);
    let shown = min(peak, 0.5) + 0.5 * over / (over + 0.5);
    let lost = peak - shown;
    return encode_srgb(mix(light * (shown / peak), vec3f(shown), lost / (lost + 4.0)));
}

// How much of a pixel is covered by lines `step` apart, on each axis. They fade before they crowd.
fn grid_lines(at: vec3f, per_pixel: vec3f, step: f32) -> vec3f {
    let pixels_apart = step / max(per_pixel, vec3f(1e-6));
    let away = abs(fract(at / step + 0.5) - 0.5) * pixels_apart;
    return saturate(0.5 + 0.5 * view.pixels_per_point - away) * smoothstep(vec3f(3.0), vec3f(14.0), pixels_apart);
}

// The corners of a quad's two triangles, from -1 to 1.
fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32((0x16u >> index) & 1u), f32((0x34u >> index) & 1u)) * 2.0 - 1.0;
}
