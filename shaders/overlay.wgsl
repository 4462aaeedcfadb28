// Lines, triangles and handles, one instance each. They are drawn twice: where they are hidden, and where not.

override HIDDEN: bool;

const LINE = 0u;
const TRIANGLE = 1u;
const DISC = 2u;
const SQUARE = 3u;
const DIAMOND = 4u;
const PROBE = 5u;

struct Mark {
    @location(0) a: vec3f,
    @location(1) b: vec3f,
    @location(2) c: vec3f,
    @location(3) colour: vec4f,
    @location(4) size: f32,
    @location(5) shape: u32,
    @location(6) hidden_opacity: f32,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    // Pixels from the middle, and the radius.
    @location(1) @interpolate(linear) offset: vec3f,
    @location(2) @interpolate(flat) shape: u32,
    @location(3) @interpolate(flat) toward_light: vec3f,
}

fn project(point: vec3f, lift: f32) -> vec4f {
    return view.to_clip * vec4f(lifted(point - view.eye, lift), 1.0);
}

fn moved(clip: vec4f, pixels: vec2f) -> vec4f {
    return vec4f(clip.xy + pixels * 2.0 / view.size * clip.w, clip.zw);
}

// `end`, slid along its line until it is past the near plane.
fn in_front(end: vec4f, other: vec4f) -> vec4f {
    let past = end.w - end.z * 1.01;
    return select(end, mix(end, other, past / (past - (other.w - other.z * 1.01))), past < 0.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, mark: Mark) -> Fragment {
    let corner = quad_corner(index);
    let radius = 0.5 * mark.size * view.pixels_per_point;
    var out = Fragment(vec4f(0.0, 0.0, -1.0, 1.0), mark.colour, vec3f(corner * (radius + 1.0), radius), mark.shape, mark.c);
    out.colour.a *= select(1.0, mark.hidden_opacity, HIDDEN);
    if mark.shape == TRIANGLE {
        out.clip = project(select(select(mark.c, mark.b, index == 1u), mark.a, index == 0u), 1.5);
    } else if mark.shape == LINE {
        let a = project(mark.a, 4.0 + radius);
        let b = project(mark.b, 4.0 + radius);
        if a.w > a.z * 1.01 || b.w > b.z * 1.01 {
            let start = in_front(a, b);
            let end = in_front(b, a);
            let along = normalize((end.xy / end.w - start.xy / start.w) * view.size + 1e-6);
            let pixels = vec2f(-along.y, along.x) * out.offset.y + along * corner.x * radius * 0.5;
            out.clip = moved(select(start, end, corner.x > 0.0), pixels);
            out.offset.x = 0.0;
        }
    } else {
        out.clip = moved(project(mark.a, 4.0 + 2.0 * radius), out.offset.xy);
        out.colour = select(out.colour, vec4f(mark.b, out.colour.a), mark.shape == PROBE);
    }
    return out;
}

// A matte ball in a probe's light.
fn ball(in: Fragment) -> vec3f {
    let across = in.offset.xy / in.offset.z;
    let rows = transpose(view.to_clip);
    let bulge = sqrt(saturate(1.0 - dot(across, across)));
    let normal = normalize(rows[0].xyz) * across.x + normalize(rows[1].xyz) * across.y - view.forward * bulge;
    return tone_map(0.7 * in.colour.rgb * max(1.0 + dot(in.toward_light, normal), 0.0));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let reach = abs(in.offset.xy);
    var distance = length(reach);
    distance = select(distance, max(reach.x, reach.y), in.shape == SQUARE);
    distance = select(distance, reach.x + reach.y, in.shape == DIAMOND);
    let inside = select(in.offset.z - distance, 1.0, in.shape == TRIANGLE);
    var colour = in.colour.rgb;
    if in.shape == PROBE {
        colour = ball(in);
    } else if in.shape >= DISC {
        colour *= mix(0.12, 1.0, saturate(inside + 0.5 - view.pixels_per_point));
    }
    return vec4f(colour, in.colour.a * saturate(inside + 0.5));
}
